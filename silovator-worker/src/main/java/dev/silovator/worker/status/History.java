package dev.silovator.worker.status;

import dev.silovator.SiloSource;
import dev.silovator.definition.Definition;
import dev.silovator.loop.Loop;
import dev.silovator.mysql.Gtids;
import dev.silovator.store.Members;
import java.time.Duration;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.Stream;

/** The last quarter of an hour of lag and throughput, of all processes, as this worker saw it. */
public final class History extends Loop {
  private static final Duration PERIOD = Duration.ofSeconds(3);
  private static final int KEPT = 300;

  private final Survey survey;
  private final Deque<Point> points = new ConcurrentLinkedDeque<>();
  private Map<String, Map<String, Long>> totalsByMember = Map.of();

  /**
   * One sample. Rates are for each second since the sample before.
   *
   * @param time milliseconds since 1970
   * @param position MySQL's position
   * @param lagMillis the age of the oldest commit that is not in the documents, presenters that lag
   *     on purpose aside
   * @param commits transactions in MySQL
   * @param builds documents that workers built
   * @param reads presenters read
   */
  public record Point(
      long time, long position, long lagMillis, double commits, double builds, double reads) {}

  public History(Survey survey) {
    super("Sampling lag and throughput");
    this.survey = survey;
  }

  public List<Point> points() {
    return List.copyOf(points);
  }

  @Override
  protected void turn() throws InterruptedException {
    long position = Gtids.executed(survey.pools().jdbc()).position();
    long settled = survey.checkpoints().current().settled();
    long now = System.currentTimeMillis();
    long lag =
        points.stream()
            // A position beyond MySQL's own is from before a restore.
            .filter(point -> point.position() > settled && point.position() <= position)
            .mapToLong(point -> now - point.time())
            .max()
            .orElse(0);
    for (Definition silo : survey.definitions().all()) {
      if (silo.timing().atMostEvery().isZero()) {
        lag = Math.max(lag, survey.store().documents(silo.name()).backlog().lag().toMillis());
      }
    }
    Map<String, Long> gains = gains();
    long builds = gains.getOrDefault("builds", 0L);
    long reads =
        Stream.of(SiloSource.values())
            .mapToLong(source -> gains.getOrDefault(source.label(), 0L))
            .sum();
    Point last = points.peekLast();
    double seconds = last == null ? 1 : Math.max(1, now - last.time()) / 1000.0;
    long commits = last == null ? 0 : Math.max(0, position - last.position());
    points.addLast(
        new Point(now, position, lag, commits / seconds, builds / seconds, reads / seconds));
    if (points.size() > KEPT) {
      points.removeFirst();
    }
    working();
    pause(PERIOD);
  }

  /** Member by member, so that one that comes or goes makes no spike. */
  private Map<String, Long> gains() {
    Map<String, Long> gains = new HashMap<>();
    Map<String, Map<String, Long>> totals = new HashMap<>();
    for (Members.Member member : survey.members().alive()) {
      Map<String, Long> before = totalsByMember.getOrDefault(member.id(), member.counts());
      member
          .counts()
          .forEach((name, count) ->
              gains.merge(
                  name.substring(name.lastIndexOf('/') + 1),
                  count - before.getOrDefault(name, count),
                  Long::sum));
      totals.put(member.id(), member.counts());
    }
    totalsByMember = totals;
    return gains;
  }
}
