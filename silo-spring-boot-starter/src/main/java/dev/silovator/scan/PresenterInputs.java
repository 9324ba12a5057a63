package dev.silovator.scan;

import dev.silovator.SiloTenants;
import dev.silovator.definition.Definition;
import dev.silovator.definition.Definitions;
import dev.silovator.scan.Finding.Kind;
import dev.silovator.scan.Observations.SiloCall;
import dev.silovator.settings.Misconfigured;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.function.SingletonSupplier;

/**
 * The inputs other than SQL of each presenter. Fails the start if one can make a document stale.
 */
public final class PresenterInputs {
  private static final Logger log = LoggerFactory.getLogger(PresenterInputs.class);

  private final CodeScanner scanner;
  private final Definitions definitions;
  private final boolean hasWorker;
  private volatile @Nullable Map<Definition, List<Finding>> findingsByPresenter;

  /** Without a worker in this process, listeners that are not beans here count too. */
  public PresenterInputs(CodeScanner scanner, Definitions definitions, boolean hasWorker) {
    this.scanner = scanner;
    this.definitions = definitions;
    this.hasWorker = hasWorker;
  }

  /**
   * Scans every presenter.
   *
   * @param injectedBeans gives the constructor arguments, with null for those that are not beans
   * @throws Misconfigured with the untracked inputs of all presenters, and their fixes
   */
  public void scan(Function<Definition, List<@Nullable Object>> injectedBeans) {
    long startNanos = System.nanoTime();
    Map<Definition, List<Finding>> findings = new LinkedHashMap<>();
    Map<Definition, Map<SiloCall, CallSite>> siloCalls = new LinkedHashMap<>();
    for (Definition definition : definitions.all()) {
      Interpreter interpreter = scanner.createInterpreter();
      PresenterScan.evaluate(definition, injectedBeans.apply(definition), interpreter);
      findings.put(definition, interpreter.collectFindings());
      siloCalls.put(definition, interpreter.observations.siloCalls);
    }
    Set<String> tenantSources = findTenantSources();
    Supplier<ListenerScan> listeners = SingletonSupplier.of(this::scanListeners)::obtain;
    Map<Definition, List<Finding>> refused = new LinkedHashMap<>();
    findings.forEach((definition, own) -> {
      List<Finding> untracked = new ArrayList<>(own);
      untracked.addAll(listNestedFindings(definition, findings, siloCalls, new HashSet<>()));
      untracked.removeIf(finding ->
          switch (finding.kind()) {
            case SYSTEM_DATE, SYSTEM_TIME -> true;
            case CALLER_CONTEXT -> tenantSources.contains(finding.source());
            default -> hasRefresh(definition) || listeners.get().isRegenerated(definition.name());
          });
      if (!untracked.isEmpty()) {
        refused.put(definition, untracked);
      }
    });
    if (!refused.isEmpty()) {
      throw new Misconfigured(formatRefusal(refused));
    }
    findingsByPresenter = findings;
    findings.forEach((definition, own) ->
        own.stream()
            .filter(finding -> finding.kind().isClock())
            .findFirst()
            .ifPresent(finding ->
                log.info("Documents of {} expire: it {}", definition.name(), finding.describe())));
    log.debug(
        "Scanned {} presenters in {} ms",
        findings.size(),
        (System.nanoTime() - startNanos) / 1_000_000);
  }

  /** Returns what the presenter can read, or null if the scan has not completed. */
  public @Nullable List<Finding> getFindings(Definition definition) {
    Map<Definition, List<Finding>> findings = findingsByPresenter;
    return findings == null ? null : findings.get(definition);
  }

  /**
   * Returns the external inputs of the presenters that {@code outer} reads. A nested presenter
   * passes its refresh period on, but its listener regenerates only its own silo.
   */
  private List<Finding> listNestedFindings(
      Definition outer,
      Map<Definition, List<Finding>> findings,
      Map<Definition, Map<SiloCall, CallSite>> siloCalls,
      Set<Definition> visited) {
    visited.add(outer);
    List<Finding> inherited = new ArrayList<>();
    siloCalls
        .getOrDefault(outer, Map.of())
        .forEach((call, site) -> {
          Definition inner = call.siloName() == null ? null : definitions.find(call.siloName());
          if (inner == null || hasRefresh(inner) || visited.contains(inner)) {
            return;
          }
          List<Finding> nested = new ArrayList<>(findings.getOrDefault(inner, List.of()));
          nested.removeIf(each -> each.kind().isClock() || each.kind() == Kind.CALLER_CONTEXT);
          nested.addAll(listNestedFindings(inner, findings, siloCalls, visited));
          for (Finding finding : nested) {
            List<String> callChain = new ArrayList<>(site.listFrames());
            callChain.addAll(finding.callChain());
            inherited.add(new Finding(finding.kind(), finding.source(), callChain, null));
          }
        });
    return inherited;
  }

  /** A build runs as its tenant, so it may read whatever holds the tenant. */
  private Set<String> findTenantSources() {
    Set<String> sources = new HashSet<>();
    for (Object tenants : scanner.findBeans(SiloTenants.class)) {
      scanner
          .scan(tenants, method -> method.getName().equals("getCurrentTenant"))
          .findings()
          .forEach(finding -> sources.add(finding.source()));
    }
    return sources;
  }

  private ListenerScan scanListeners() {
    ListenerScan listeners = new ListenerScan(scanner.createInterpreter());
    if (!hasWorker) {
      listeners.addClassPathListeners(
          scanner.getApplicationPackages(), definitions.all().getFirst().type().getClassLoader());
    }
    return listeners;
  }

  private static boolean hasRefresh(Definition definition) {
    return definition.timing().refresh() != null;
  }

  private static String formatRefusal(Map<Definition, List<Finding>> refused) {
    StringBuilder message =
        new StringBuilder(
            "Presenters read inputs that are not tracked, so their documents would be wrong:");
    refused.forEach((definition, findings) -> {
      message.append("\n\n%s (silo %s)".formatted(definition.type().getName(), definition.name()));
      findings.stream()
          .collect(
              Collectors.groupingBy(
                  finding -> getFix(finding.kind()), LinkedHashMap::new, Collectors.toList()))
          .forEach((fix, group) -> {
            group.forEach(finding -> message.append("\n- ").append(finding.describe()));
            message.append("\n  Fix: ").append(fix);
          });
    });
    return message
        .append("\n\nIf a call cannot change a document, annotate its method or class with ")
        .append("@SiloHarmless, or the presenter with @SiloHarmless(calls = \"Class.method\").")
        .toString();
  }

  private static String getFix(Kind kind) {
    String refresh =
        "set a period such as @Presenter(refresh = \"10m\"), or call Silo.generate from a @SiloListener method.";
    return switch (kind) {
      case CALLER_CONTEXT ->
          "a build has no caller, and its document is shared. Put the value (the locale, the user) in the key, as in @Key Locale locale or a record with that component.";
      case THREAD -> "SQL is tracked only on the build's thread. Run the code there, or " + refresh;
      case CACHE ->
          "query the database directly or use @Cacheable, which builds bypass, or " + refresh;
      default -> "no event reports a change of that input, so " + refresh;
    };
  }
}
