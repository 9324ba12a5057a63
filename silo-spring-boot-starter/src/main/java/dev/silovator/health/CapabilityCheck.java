package dev.silovator.health;

import dev.silovator.broker.Broker;
import dev.silovator.loop.Loop;
import dev.silovator.settings.Misconfigured;
import dev.silovator.store.Store;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Checks that a server has the features that silos use. One that lacks a feature fails the start.
 * One that does not answer in time is checked when it does, and the result goes to health.
 */
public final class CapabilityCheck extends Loop {
  private static final Duration START_TIMEOUT = Duration.ofSeconds(2);
  private static final Duration RETRY_INTERVAL = Duration.ofSeconds(5);

  private final Callable<Optional<String>> probe;
  private final CompletableFuture<Optional<String>> firstResult = new CompletableFuture<>();
  private boolean passed;

  private CapabilityCheck(String subject, Callable<Optional<String>> probe) {
    super(subject);
    this.probe = probe;
  }

  public static CapabilityCheck forStore(Store store) {
    return new CapabilityCheck("Checking MongoDB's features", store::findMissingCapability);
  }

  public static CapabilityCheck forBroker(Broker broker) {
    return new CapabilityCheck("Checking RabbitMQ's features", broker::findMissingCapability);
  }

  /** Runs before the loops that use the server. */
  @Override
  public int getPhase() {
    return -1;
  }

  @Override
  public synchronized void start() {
    super.start();
    Optional<String> missing =
        firstResult
            .completeOnTimeout(Optional.empty(), START_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
            .join();
    if (missing.isPresent()) {
      stop();
      throw new Misconfigured(missing.get());
    }
  }

  @Override
  protected void turn() throws Exception {
    if (!passed) {
      Optional<String> missing = Optional.empty();
      try {
        missing = probe.call();
      } finally {
        firstResult.complete(missing);
      }
      passed = missing.isEmpty();
      missing.ifPresentOrElse(this::reportStall, this::working);
    }
    pause(RETRY_INTERVAL);
  }
}
