package dev.silovator.worker.job;

import com.mongodb.MongoException;
import dev.silovator.build.Model;
import dev.silovator.build.ModelUnavailableException;
import dev.silovator.definition.Definition;
import dev.silovator.definition.Definitions;
import dev.silovator.loop.Outage;
import dev.silovator.mysql.Gtids;
import dev.silovator.mysql.Pools;
import dev.silovator.store.Checkpoint;
import dev.silovator.store.Checkpoints;
import dev.silovator.store.Documents;
import dev.silovator.store.Shapes;
import dev.silovator.store.Store;
import dev.silovator.worker.listener.ListenerQueue;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;

/** Waits until commits are in the documents. */
public final class Drain {
  private static final long POLL_MILLIS = 20;

  private final Definitions definitions;
  private final Checkpoints checkpoints;
  private final Store store;
  private final Shapes shapes;
  private final Pools pools;
  private final Jobs jobs;
  private final Routine routine;
  private final ListenerQueue listeners;
  private final Clock clock;

  /**
   * How far a wait has come.
   *
   * @param epoch the epoch of the position
   * @param position what is waited for
   * @param outstanding what is not yet done, or null
   */
  public record Wait(long epoch, long position, @Nullable String outstanding) {}

  public Drain(
      Definitions definitions,
      Checkpoints checkpoints,
      Store store,
      Shapes shapes,
      Pools pools,
      Jobs jobs,
      Routine routine,
      ListenerQueue listeners,
      Model model) {
    this.definitions = definitions;
    this.checkpoints = checkpoints;
    this.store = store;
    this.shapes = shapes;
    this.pools = pools;
    this.jobs = jobs;
    this.routine = routine;
    this.listeners = listeners;
    this.clock = model.clock();
  }

  /**
   * Waits until every commit made before the call is in the documents, apart from parked ones, and
   * every rebuild, replay and fill has ended. Presenters that lag are built early for it. A server
   * that is down is waited for.
   *
   * @return what is still outstanding when the time is up, or empty
   */
  public Optional<String> await(Duration timeout) throws InterruptedException {
    return Optional.ofNullable(await(0, 0, true, timeout).outstanding());
  }

  /**
   * Goes on with an earlier wait, whose epoch and position are given; an epoch of 0 starts one.
   * Without {@code allJobs}, the only jobs that are waited for are fills.
   */
  public Wait await(long epoch, long position, boolean allJobs, Duration timeout)
      throws InterruptedException {
    Target target = new Target(epoch, position, allJobs);
    String outstanding = poll(timeout, target::outstanding).orElse(null);
    return new Wait(target.epoch, target.position, outstanding);
  }

  /** Waits for as long as the matcher moves. Returns false once it has stood still for a while. */
  boolean awaitSettled(long position, Duration standstill) throws InterruptedException {
    Checkpoint before = checkpoints.current();
    while (poll(standstill, () -> checkpoints.current().settled() >= position ? null : "")
        .isPresent()) {
      Checkpoint now = checkpoints.current();
      if (now.epoch() != before.epoch() || now.matched() == before.matched()) {
        return false;
      }
      before = now;
    }
    return true;
  }

  /** Waits for checks too, since nothing can be held against a document that awaits one. */
  void awaitBuilt(Definition silo, long position, Duration timeout) throws InterruptedException {
    Documents documents = store.documents(silo.name());
    poll(
        timeout,
        () ->
            documents.marks().unchecked(1).isEmpty()
                    && !documents.backlog().behind(position, clock.instant())
                ? null
                : "");
  }

  private static Optional<String> poll(Duration timeout, Supplier<@Nullable String> outstanding)
      throws InterruptedException {
    long began = System.nanoTime();
    while (true) {
      String reason;
      try {
        reason = outstanding.get();
      } catch (MongoException | DataAccessException | ModelUnavailableException e) {
        reason =
            (e instanceof MongoException ? "MongoDB" : "MySQL")
                + " does not answer: "
                + Outage.describe(e);
      }
      long waited = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began);
      if (reason == null || waited >= timeout.toMillis()) {
        return Optional.ofNullable(reason);
      }
      // A long wait is for a busy worker, which has better uses for its time.
      TimeUnit.MILLISECONDS.sleep(Math.min(500, POLL_MILLIS + waited / 20));
    }
  }

  private final class Target {
    private long epoch;
    private long position;
    private final boolean allJobs;

    Target(long epoch, long position, boolean allJobs) {
      this.epoch = epoch;
      this.position = position;
      this.allJobs = allJobs;
    }

    @Nullable String outstanding() {
      Checkpoint checkpoint = checkpoints.current();
      if (checkpoint.epoch() != epoch) {
        position = Gtids.executed(pools.jdbc()).position();
        epoch = checkpoint.epoch();
      }
      if (checkpoint.settled() < position) {
        return "the matcher has settled position " + checkpoint.settled() + " of " + position;
      }
      for (Definition silo : definitions.all()) {
        if (!store.documents(silo.name()).backlog().indexed()) {
          return "the matcher has not yet set up the collection " + silo.name();
        }
      }
      String listener = listeners.findListenerBehind(epoch, position);
      if (listener != null) {
        return "the listener " + listener + " has changes to handle";
      }
      routine.fillNew(definitions.all(), epoch);
      for (Job job : jobs.unfinished()) {
        if (allJobs
            ? job.kind().builds() || job.kind() == Job.Kind.SAMPLE
            : job.kind() == Job.Kind.FILL) {
          return "the "
              + job.kind().label()
              + " "
              + job.id()
              + " is "
              + job.state().label()
              + ", at "
              + job.done()
              + " of "
              + job.total();
        }
      }
      definitions.all().forEach(silo -> store.documents(silo.name()).backlog().hurry(position));
      for (Definition silo : definitions.all()) {
        if (store.documents(silo.name()).backlog().behind(position, clock.instant())) {
          return silo.name() + " has documents to build";
        }
      }
      if (checkpoints.shapeStarts(epoch).size() < shapes.count()) {
        return "the matcher has not yet loaded every shape";
      }
      return checkpoints.current().epoch() == epoch ? null : "a new epoch has begun";
    }
  }
}
