package dev.silovator.worker.job;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import dev.silovator.definition.Definition;
import dev.silovator.definition.Definitions;
import dev.silovator.read.Presence;
import dev.silovator.store.Members;
import dev.silovator.store.ServerClock;
import dev.silovator.store.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps documents from outliving the code that built them, where a presenter's logic has changed
 * and its version has not. Old and new code then write the same documents, so the jobs that follow
 * a deploy are left to the new workers, and the silo is rebuilt again as the old processes go.
 */
final class Releases {
  private static final Logger log = LoggerFactory.getLogger(Releases.class);
  private static final Bson LATEST = eq("release");
  private static final Duration LONGEST_DEPLOY = Duration.ofDays(1);

  private final MongoCollection<Document> latest;
  private final MongoCollection<Document> overlaps;
  private final Definitions definitions;
  private final Members members;
  private final Presence presence;
  private final Jobs jobs;
  private final ServerClock clock;

  Releases(
      Store store,
      Definitions definitions,
      Members members,
      Presence presence,
      Jobs jobs,
      ServerClock clock) {
    this.clock = clock;
    this.latest = store.state("release");
    this.overlaps = store.state("overlaps");
    this.definitions = definitions;
    this.members = members;
    this.presence = presence;
    this.jobs = jobs;
  }

  /** Audits a sample of each silo if this release is not the one that last started. */
  void sampleIfNew() {
    if (!presence.release().equals(latestRelease())) {
      // First, or an old worker would take the job for one whose release has gone.
      presence.report();
      jobs.startFor(presence.release(), Job.Kind.SAMPLE, definitions.all());
      latest.updateOne(
          LATEST, Updates.set("release", presence.release()), new UpdateOptions().upsert(true));
    }
  }

  /** Rebuilds a silo whose sample differed, and notes whose code may still write to it. */
  Job refresh(Definition silo) {
    overlaps.updateOne(
        eq(silo.versionedName()),
        Updates.combine(
            Updates.addEachToSet("releases", List.copyOf(running(member -> true))),
            Updates.set("since", clock.getMillis())),
        new UpdateOptions().upsert(true));
    return jobs.startFor(presence.release(), Job.Kind.REBUILD, List.of(silo));
  }

  /** Rebuilds each such silo once more when one of those releases has stopped running. */
  void followDepartures() {
    for (Definition silo : definitions.all().stream().filter(overlapping()).toList()) {
      Document overlap = overlaps.find(eq(silo.versionedName())).first();
      if (overlap == null || !isMine(latestRelease())) {
        continue;
      }
      List<String> gone = new ArrayList<>(overlap.getList("releases", String.class));
      gone.removeAll(running(member -> true));
      if (!gone.isEmpty()) {
        // Before the note is struck out: a crash between the two then only repeats the rebuild.
        Job rebuild = jobs.startFor(presence.release(), Job.Kind.REBUILD, List.of(silo));
        overlaps.updateOne(
            and(eq(silo.versionedName()), eq("since", overlap.getLong("since"))),
            Updates.pullAll("releases", gone));
        log.info(
            "Rebuilding {} as job {}, since code that may have built it differently has stopped.",
            silo.name(),
            rebuild.id());
      }
    }
  }

  /**
   * Returns whether this worker may do what is meant for a release: its own, or one that is gone.
   */
  boolean isMine(@Nullable String release) {
    return release == null
        || release.equals(presence.release())
        || !running(Members.Member::worker).contains(release);
  }

  private Predicate<Definition> overlapping() {
    Set<String> names =
        overlaps
            .distinct(
                "_id",
                Filters.gt("since", clock.getMillis() - LONGEST_DEPLOY.toMillis()),
                String.class)
            .into(new HashSet<>());
    return silo -> names.contains(silo.versionedName());
  }

  private Set<String> running(Predicate<Members.Member> which) {
    Set<String> releases = new HashSet<>(Set.of(presence.release()));
    members.alive().stream().filter(which).forEach(member -> releases.add(member.release()));
    return releases;
  }

  private @Nullable String latestRelease() {
    Document record = latest.find(LATEST).first();
    return record == null ? null : record.getString("release");
  }
}
