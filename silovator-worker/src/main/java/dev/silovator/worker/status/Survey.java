package dev.silovator.worker.status;

import com.mongodb.MongoException;
import dev.silovator.definition.Definition;
import dev.silovator.definition.Definitions;
import dev.silovator.loop.Outage;
import dev.silovator.loop.ProblemSource;
import dev.silovator.mysql.Gtids;
import dev.silovator.mysql.Pools;
import dev.silovator.store.Backlog;
import dev.silovator.store.Checkpoint;
import dev.silovator.store.Checkpoints;
import dev.silovator.store.Members;
import dev.silovator.store.Shapes;
import dev.silovator.store.Store;
import dev.silovator.tracking.Shape;
import dev.silovator.worker.job.Jobs;
import dev.silovator.worker.match.SetAside;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.dao.DataAccessException;

/** Reads the {@link Status}. A server that is down shows as a stalled stage, not as a failure. */
public record Survey(
    Definitions definitions,
    Pools pools,
    Store store,
    Checkpoints checkpoints,
    Shapes shapes,
    Members members,
    Jobs jobs,
    SetAside setAside,
    Stages stages,
    ObjectProvider<ProblemSource> problemSources) {

  public Status status() {
    String mysql = null;
    String mongodb = null;
    try {
      return complete();
    } catch (MongoException e) {
      mongodb = "MongoDB does not answer: " + Outage.describe(e);
    } catch (DataAccessException e) {
      mysql = "MySQL does not answer: " + Outage.describe(e);
    }
    return new Status(
        List.of(
            Status.Stage.of("mysql", mysql),
            mongodb == null ? Status.Stage.unknown("mongodb") : Status.Stage.of("mongodb", mongodb),
            stages.broker(ProblemSource.collectProblems(problemSources)),
            Status.Stage.unknown("publisher"),
            Status.Stage.unknown("matcher"),
            Status.Stage.unknown("regenerators")),
        0,
        0,
        0,
        0,
        0,
        0,
        List.of(),
        List.of(),
        0,
        ProblemSource.collectProblems(problemSources));
  }

  private Status complete() {
    long executed = Gtids.executed(pools.jdbc()).position();
    Checkpoint checkpoint = checkpoints.current();
    List<Members.Member> alive = members.alive();
    Map<String, String> problems = new TreeMap<>();
    Map<String, Long> totals = new HashMap<>();
    for (Members.Member member : alive) {
      problems.putAll(member.problems());
      member.counts().forEach((name, count) -> totals.merge(name, count, Long::sum));
    }
    problems.putAll(ProblemSource.collectProblems(problemSources));
    List<Shape> known = shapes.loadExcept(List.of());
    List<Status.OfSilo> silos =
        definitions.all().stream().map(silo -> of(silo, checkpoint, totals, known)).toList();
    boolean overdue =
        silos.stream()
            .anyMatch(silo ->
                silo.lagMillis() > definitions.get(silo.name()).timing().atMostEvery().toMillis());
    int workers = (int) alive.stream().filter(Members.Member::worker).count();
    return new Status(
        List.of(
            Status.Stage.of("mysql", null),
            Status.Stage.of("mongodb", null),
            stages.broker(problems),
            stages.publisher(problems),
            stages.matcher(problems),
            stages.regenerators(
                problems, silos.stream().mapToLong(Status.OfSilo::builds).sum(), overdue)),
        checkpoint.epoch(),
        Math.max(executed, checkpoint.matched()),
        checkpoint.matched(),
        checkpoint.settled(),
        alive.size() - workers,
        workers,
        silos,
        jobs.unfinished(),
        setAside.list().size(),
        problems);
  }

  private Status.OfSilo of(
      Definition silo, Checkpoint checkpoint, Map<String, Long> totals, List<Shape> known) {
    ToLongFunction<String> total = what -> totals.getOrDefault(silo.name() + "/" + what, 0L);
    long hits = total.applyAsLong("memory") + total.applyAsLong("store");
    Backlog backlog = store.documents(silo.name()).backlog();
    long documents = store.collection(silo.name()).estimatedDocumentCount();
    long failing = backlog.countFailing();
    return new Status.OfSilo(
        silo.name(),
        silo.version(),
        !checkpoint.bypassed().contains(silo.name()),
        documents,
        documents == 0 ? 0 : store.bytes(silo.name()),
        backlog.countDirty(),
        failing,
        failing == 0 ? 0 : backlog.countParked(),
        backlog.lag().toMillis(),
        hits + total.applyAsLong("model") + total.applyAsLong("stale"),
        hits,
        total.applyAsLong("builds"),
        known.stream().filter(shape -> shape.silo().equals(silo.name()) && shape.coarse()).count());
  }
}
