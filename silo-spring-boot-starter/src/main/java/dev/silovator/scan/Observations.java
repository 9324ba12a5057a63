package dev.silovator.scan;

import dev.silovator.scan.Finding.Kind;
import dev.silovator.scan.ScanResult.LibraryCall;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one scan has found so far. */
final class Observations {
  /** A call of a {@code Silo} method; {@code siloName} is null if the receiver is unknown. */
  record SiloCall(@Nullable String siloName, String methodName) {
    boolean isWrite() {
      return methodName.equals("generate") || methodName.equals("remove");
    }
  }

  private record FindingKey(Kind kind, String source, @Nullable Node node, @Nullable ZoneId zone) {}

  final Set<LibraryCall> libraryCalls = new LinkedHashSet<>();
  final Map<SiloCall, CallSite> siloCalls = new LinkedHashMap<>();

  /** Increases at each query or lazy load, so that a caller can tell whether a callee had one. */
  int databaseAccessCount;

  private final Map<FindingKey, Finding> findings = new LinkedHashMap<>();

  void addFinding(Kind kind, String source, CallSite site) {
    addFinding(kind, source, site, null);
  }

  /** Retains the first call chain to each instruction. */
  void addFinding(Kind kind, String source, CallSite site, @Nullable ZoneId zone) {
    findings.computeIfAbsent(
        new FindingKey(kind, source, site.node(), zone),
        _ -> new Finding(kind, source, site.listFrames(), zone));
  }

  List<Finding> listFindings() {
    return findings.values().stream().distinct().toList();
  }
}
