package dev.silovator.worker.job;

import com.mongodb.client.model.Filters;
import dev.silovator.definition.Definition;
import dev.silovator.definition.Definitions;
import dev.silovator.store.Documents;
import dev.silovator.store.Shapes;
import dev.silovator.store.Store;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Removes the documents of versions that no process knows. */
record Pruning(Definitions definitions, Store store, Shapes shapes) {

  /** Removes a chunk from each version but these, and returns whether there was any. */
  boolean removeSome(Set<String> versionedNames) {
    Set<String> silos = new TreeSet<>();
    definitions.all().forEach(silo -> silos.add(silo.name()));
    shapes.loadExcept(List.of()).forEach(shape -> silos.add(shape.silo()));
    boolean any = false;
    for (String silo : silos) {
      Documents documents = store.documents(silo);
      for (String version : documents.versions()) {
        if (!versionedNames.contains(Definition.versionedName(silo, version))) {
          // Those with an epoch, in case the application keeps documents of its own there.
          any |=
              documents
                  .backlog()
                  .deleteSome(Filters.and(Documents.ofVersion(version), Filters.exists("epoch")));
        }
      }
    }
    return any;
  }
}
