package dev.silovator.worker.status;

import static java.util.Objects.requireNonNullElse;

import com.rabbitmq.client.ShutdownSignalException;
import dev.silovator.broker.Broker;
import dev.silovator.broker.Link;
import dev.silovator.health.CheckpointMonitor;
import dev.silovator.loop.Outage;
import dev.silovator.loop.StallTimer;
import dev.silovator.publish.Publisher;
import dev.silovator.worker.match.Matcher;
import dev.silovator.worker.regenerate.Regenerators;
import java.io.IOException;
import java.util.Map;

/** Finds the stage at which changes are held up. */
public final class Stages {
  private final Broker broker;
  private final CheckpointMonitor monitor;
  private final Regenerators regenerators;
  private final StallTimer buildTimer = new StallTimer();

  public Stages(Broker broker, CheckpointMonitor monitor, Regenerators regenerators) {
    this.broker = broker;
    this.monitor = monitor;
    this.regenerators = regenerators;
  }

  Status.Stage broker(Map<String, String> problems) {
    try (Link link = broker.connect("status")) {
      link.check();
    } catch (IOException | ShutdownSignalException e) {
      return Status.Stage.of("broker", "RabbitMQ does not answer: " + Outage.describe(e));
    }
    // Only a connection that publishes learns of an alarm.
    return Status.Stage.of(
        "broker",
        problems.values().stream()
            .filter(each -> each.startsWith(Link.ALARM))
            .findAny()
            .orElse(null));
  }

  Status.Stage publisher(Map<String, String> problems) {
    String problem = problems.get(Publisher.SUBJECT);
    return Status.Stage.of("publisher", problem != null ? problem : monitor.findMissingPublisher());
  }

  Status.Stage matcher(Map<String, String> problems) {
    String problem = problems.get(Matcher.SUBJECT);
    if (problem == null) {
      problem = monitor.findMissingMatcher();
    }
    return Status.Stage.of("matcher", problem != null ? problem : monitor.getStall());
  }

  Status.Stage regenerators(Map<String, String> problems, long builds, boolean overdue) {
    boolean stuck = buildTimer.recordAndCheckStalled(builds, overdue);
    String problem = problems.get(Regenerators.SUBJECT);
    if (problem == null && stuck) {
      problem =
          "Documents are dirty, and none has been built for over %d s. %s"
              .formatted(
                  StallTimer.TIMEOUT.toSeconds(),
                  requireNonNullElse(
                      regenerators.problem(), "A slow presenter may hold every thread."));
    }
    return Status.Stage.of("regenerators", problem);
  }
}
