package dev.silovator.build;

import static java.util.Objects.requireNonNull;

import dev.silovator.SiloTenants;
import dev.silovator.loop.Loop;
import dev.silovator.schema.Schema;
import dev.silovator.settings.Misconfigured;
import dev.silovator.settings.SiloProperties;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs work in snapshots, and interrupts a build that outlasts its time limit. */
public final class Sessions extends Loop {
  private final SnapshotOpener opener;
  private final Analysers analysers;
  private final Snapshots snapshots;
  private final Contexts contexts;
  private final @Nullable SiloTenants tenants;
  private final Duration limit;
  private final Set<Snapshot> open = ConcurrentHashMap.newKeySet();

  public Sessions(
      SnapshotOpener opener,
      Analysers analysers,
      Snapshots snapshots,
      Contexts contexts,
      @Nullable SiloTenants tenants,
      SiloProperties settings) {
    super("Timing builds");
    this.opener = opener;
    this.analysers = analysers;
    this.snapshots = snapshots;
    this.contexts = contexts;
    this.tenants = tenants;
    this.limit = settings.build().timeout();
  }

  Duration limit() {
    return limit;
  }

  /**
   * Runs work with a fresh persistence context, in a snapshot that includes a position. The thread
   * must have no transaction of its own.
   *
   * @throws ModelUnavailableException if the connection could not be had or was lost
   */
  <T> T inSnapshot(long atLeast, Function<Snapshot, T> work) {
    return inSnapshot(atLeast, null, work);
  }

  /** Does the same as {@code tenant}. */
  <T> T inSnapshot(long atLeast, @Nullable String tenant, Function<Snapshot, T> work) {
    Schema schema = analysers.current(null).getSchema();
    try (Snapshot snapshot = opener.openSnapshot(atLeast, tenant, schema)) {
      Supplier<T> task = () -> runInSnapshot(snapshot, work);
      return tenant == null ? task.get() : requireNonNull(tenants).callAsTenant(tenant, task);
    }
  }

  @Override
  protected void turn() throws InterruptedException {
    open.forEach(snapshot -> snapshot.enforce(limit));
    pause(Duration.ofMillis(250));
  }

  private <T> T runInSnapshot(Snapshot snapshot, Function<Snapshot, T> work) {
    snapshots.enter(snapshot);
    open.add(snapshot);
    try {
      return contexts.inTransaction(() -> {
        if (tenants != null && !snapshot.isConnectionUsed()) {
          throw new Misconfigured(
              "Hibernate takes this tenant's connection from another data source, whose changes silos do not follow. Keep all tenants in one database, or set silo.enabled=false.");
        }
        return work.apply(snapshot);
      });
    } catch (RuntimeException e) {
      if (!snapshot.connected()) {
        throw new ModelUnavailableException(e);
      }
      throw snapshot.getStatementFailure() instanceof ModelUnavailableException unavailable
          ? unavailable
          : e;
    } finally {
      open.remove(snapshot);
      snapshots.leave();
    }
  }
}
