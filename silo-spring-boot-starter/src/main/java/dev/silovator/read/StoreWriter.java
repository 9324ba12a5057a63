package dev.silovator.read;

import com.mongodb.MongoException;
import dev.silovator.SiloUnavailableException;
import dev.silovator.build.Builder;
import dev.silovator.build.Built;
import dev.silovator.definition.Definition;
import dev.silovator.loop.Outage;
import dev.silovator.store.Checkpoint;
import dev.silovator.store.Draft;
import dev.silovator.store.Store;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stores the documents that readers have built. */
final class StoreWriter {
  private static final Logger log = LoggerFactory.getLogger(StoreWriter.class);

  private final Builder builder;
  private final Store store;
  private final Freshness freshness;
  private final ReadProblems problems;

  StoreWriter(Builder builder, Store store, Freshness freshness, ReadProblems problems) {
    this.builder = builder;
    this.store = store;
    this.freshness = freshness;
    this.problems = problems;
  }

  /** Stores the results of misses if MongoDB takes them; the readers are served either way. */
  void storeIfPossible(Definition silo, List<Built> results, @Nullable Checkpoint checkpoint) {
    // A reader leaves removals to the worker, so a crawler of made-up ids causes no write.
    List<Built.Done> documents = selectStorable(silo, results, false);
    if (checkpoint != null && freshness.view().storeUp() && !documents.isEmpty()) {
      try {
        write(silo, documents, checkpoint);
      } catch (SiloUnavailableException e) {
        log.debug("Could not store documents of {}", silo.name(), e);
      }
    }
  }

  /** Stores or removes the documents, or throws {@link SiloUnavailableException}. */
  void storeOrThrow(Definition silo, List<Built> results, @Nullable Checkpoint checkpoint) {
    if (checkpoint == null) {
      throw new SiloUnavailableException(
          "Could not store a document of " + silo.name() + ": MongoDB does not answer.", null);
    }
    write(silo, selectStorable(silo, results, true), checkpoint);
  }

  private void write(Definition silo, List<Built.Done> documents, Checkpoint checkpoint) {
    String subject = "Storing documents of " + silo.name();
    try {
      store
          .documents(silo.name())
          .write(checkpoint.epoch(), builder.prepare(checkpoint.epoch(), documents), true);
      problems.clearProblem(subject);
    } catch (MongoException e) {
      problems.recordStoreFailure(subject, e);
      throw new SiloUnavailableException(
          "Could not store a document of " + silo.name() + ": " + Outage.describe(e), e);
    }
  }

  private static List<Built.Done> selectStorable(
      Definition silo, List<Built> results, boolean withRemovals) {
    List<Built.Done> storable = new ArrayList<>();
    for (Built result : results) {
      if (result instanceof Built.Done done) {
        if (done.draft().size() > Draft.MOST_BYTES) {
          log.warn(
              "Served {}/{} without storing it: {}",
              silo.name(),
              done.key(),
              done.draft().tooLarge());
        } else if (done.draft().fields() != null || withRemovals) {
          storable.add(done);
        }
      }
    }
    return storable;
  }
}
