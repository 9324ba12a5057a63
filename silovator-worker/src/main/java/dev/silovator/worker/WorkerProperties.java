package dev.silovator.worker;

import dev.silovator.settings.Settings;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings of the worker.
 *
 * @param enabled Whether this process works. Turn it off where the same jar also runs as a plain
 *     application.
 * @param threads How many documents this worker builds at once for live changes. More shortens the
 *     lag behind slow presenters and loads MySQL more.
 * @param jobThreads The same for rebuilds, replays and audits.
 * @param auditRate Documents a second that the background auditor compares with the model and
 *     repairs. 0 turns it off.
 * @param auditPause Interval between the auditor's passes over all documents. Those that are being
 *     read are audited during it too.
 * @param pruneAfter How long documents of a version stay after the last process that knew it has
 *     gone. Longer makes a rollback warm.
 * @param token Bearer token of the console and the command line. Without one, they refuse
 *     everybody.
 * @param adminQuery SQL with one parameter, a username, that returns that admin's password hash as
 *     Spring Security encodes it, or no row. With it, admins can sign in to the console by
 *     password.
 */
@ConfigurationProperties("silo.worker")
public record WorkerProperties(
    @DefaultValue("true") boolean enabled,
    @DefaultValue("4") int threads,
    @DefaultValue("2") int jobThreads,
    @DefaultValue("10") int auditRate,
    @DefaultValue("1h") Duration auditPause,
    @DefaultValue("1h") Duration pruneAfter,
    @Nullable String token,
    @Nullable String adminQuery) {

  public WorkerProperties {
    Settings.require(
        threads >= 1 && threads <= 32,
        "silo.worker.threads",
        threads,
        "1 to 32, and more workers beyond that");
    Settings.require(
        jobThreads >= 1 && jobThreads <= 16,
        "silo.worker.job-threads",
        jobThreads,
        "1 to 16, and more workers beyond that");
    Settings.require(auditRate >= 0, "silo.worker.audit-rate", auditRate, "0 or more");
    Settings.atLeast("silo.worker.audit-pause", auditPause, Duration.ZERO);
    Settings.atLeast("silo.worker.prune-after", pruneAfter, Duration.ZERO);
  }

  @Override
  public String toString() {
    return "WorkerProperties[threads=" + threads + ", jobThreads=" + jobThreads + "]";
  }
}
