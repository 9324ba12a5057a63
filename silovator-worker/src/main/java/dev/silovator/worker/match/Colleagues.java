package dev.silovator.worker.match;

import dev.silovator.definition.Definition;
import dev.silovator.store.Members;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Which silo versions the running workers can build. */
final class Colleagues {

  private final Members members;

  Colleagues(Members members) {
    this.members = members;
  }

  /**
   * Returns all that some worker knows who knows this {@code name/version}, or null if none does.
   */
  @Nullable List<String> repertoireWith(String versionedName) {
    return repertoires().stream()
        .filter(silos -> silos.contains(versionedName))
        .findFirst()
        .orElse(null);
  }

  /** Returns the versions of a silo that this worker or another can build. */
  Set<String> versionsOf(Definition silo) {
    String prefix = silo.name() + "/";
    Set<String> versions = new TreeSet<>(Set.of(silo.version()));
    repertoires().stream()
        .flatMap(List::stream)
        .filter(each -> each.startsWith(prefix))
        .forEach(each -> versions.add(each.substring(prefix.length())));
    return versions;
  }

  private List<List<String>> repertoires() {
    return members.alive().stream()
        .filter(Members.Member::worker)
        .map(Members.Member::silos)
        .toList();
  }
}
