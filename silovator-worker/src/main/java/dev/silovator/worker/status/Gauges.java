package dev.silovator.worker.status;

import dev.silovator.definition.Definition;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Status} as meters. One scrape reads it once. Every worker reports the same figures.
 */
public final class Gauges implements MeterBinder {
  private static final long KEPT_NANOS = 1_000_000_000;

  private final Survey survey;
  private @Nullable Status latest;
  private long readAt;

  public Gauges(Survey survey) {
    this.survey = survey;
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    for (String stage :
        List.of("mysql", "mongodb", "broker", "publisher", "matcher", "regenerators")) {
      add(
          registry,
          "silo.stalled",
          "1 while a stage holds changes up",
          Tags.of("stage", stage),
          status ->
              status.stages().stream()
                  .filter(each -> each.name().equals(stage) && each.problem() != null)
                  .count());
    }
    Map.<String, ToLongFunction<Status>>of(
            "executed", Status::executed, "matched", Status::matched, "settled", Status::settled)
        .forEach((name, position) ->
            add(
                registry,
                "silo.position",
                "Transactions so far",
                Tags.of("of", name),
                status ->
                    status.epoch() == 0 ? Double.NaN : (double) position.applyAsLong(status)));
    add(
        registry,
        "silo.events.malformed",
        "Messages that were set aside",
        Tags.empty(),
        Status::malformed);
    add(
        registry,
        "silo.loops.interrupted",
        "Background tasks that keep failing",
        Tags.empty(),
        status -> status.problems().size());
    add(
        registry,
        "silo.jobs.unfinished",
        "Jobs that are running or paused",
        Tags.empty(),
        status -> status.jobs().size());
    for (Definition silo : survey.definitions().all()) {
      add(registry, silo, "silo.documents", "Documents stored", Status.OfSilo::documents);
      add(registry, silo, "silo.size.bytes", "Their size before compression", Status.OfSilo::bytes);
      add(registry, silo, "silo.dirty", "Documents that wait for a build", Status.OfSilo::dirty);
      add(
          registry,
          silo,
          "silo.dirty.age.seconds",
          "Age of the oldest unbuilt change",
          each -> each.lagMillis() / 1000.0);
      add(
          registry,
          silo,
          "silo.failing",
          "Documents whose last build failed",
          Status.OfSilo::failing);
      add(
          registry,
          silo,
          "silo.parked",
          "Documents that ran out of attempts",
          Status.OfSilo::parked);
      add(
          registry,
          silo,
          "silo.coarse",
          "Queries that depend on a whole table",
          Status.OfSilo::coarse);
      add(
          registry,
          silo,
          "silo.switched.off",
          "1 while reads are sent to the model",
          each -> each.on() ? 0 : 1);
    }
  }

  private void add(
      MeterRegistry registry,
      Definition silo,
      String name,
      String description,
      ToDoubleFunction<Status.OfSilo> value) {
    add(
        registry,
        name,
        description,
        Tags.of("silo", silo.name()),
        status ->
            status.silos().stream()
                .filter(each -> each.name().equals(silo.name()))
                .mapToDouble(value)
                .findFirst()
                .orElse(Double.NaN));
  }

  private void add(
      MeterRegistry registry,
      String name,
      String description,
      Tags tags,
      ToDoubleFunction<Status> value) {
    Gauge.builder(name, () -> value.applyAsDouble(status()))
        .description(description)
        .tags(tags)
        .register(registry);
  }

  private synchronized Status status() {
    if (latest == null || System.nanoTime() - readAt > KEPT_NANOS) {
      latest = survey.status();
      readAt = System.nanoTime();
    }
    return latest;
  }
}
