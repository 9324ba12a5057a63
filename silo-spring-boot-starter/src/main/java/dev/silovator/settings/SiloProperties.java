package dev.silovator.settings;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The settings of the library. An application and its workers need the same name and servers.
 *
 * @param enabled Whether to use MongoDB, RabbitMQ and the binary log. If false, every read is
 *     computed from the model, on any database.
 * @param name Prefix of the locks, exchanges, queues and state collections, so that applications
 *     can share servers.
 * @param maxStaleness How far a read may lag the commits of others. Less means more builds by
 *     readers when the worker is behind.
 * @param publish Whether this instance may be the one that tails the binary log. At least one must.
 * @param packages Where to look for presenters, in place of the auto-configuration packages.
 * @param entityManagerFactory Name of the bean that presenters read through, where there are
 *     several and none is primary.
 * @param bypass Silos whose reads go to the model on this instance.
 * @param release Names this build of the code. A new one changes ETags and has a sample of each
 *     silo audited. Defaults to a hash of the application's jar.
 */
@ConfigurationProperties("silo")
public record SiloProperties(
    @DefaultValue("true") boolean enabled,
    @DefaultValue("silovator") String name,
    @DefaultValue("5s") Duration maxStaleness,
    @DefaultValue("true") boolean publish,
    @DefaultValue List<String> packages,
    @Nullable String entityManagerFactory,
    @DefaultValue Set<String> bypass,
    @Nullable String release,
    @DefaultValue Build build,
    @DefaultValue Memory memory,
    @DefaultValue Mysql mysql,
    @DefaultValue Mongodb mongodb,
    @DefaultValue Rabbitmq rabbitmq,
    @DefaultValue Web web) {

  public SiloProperties {
    Settings.require(
        name.matches("[A-Za-z0-9_-]{1,48}"), "silo.name", name, "1 to 48 letters, digits, - or _");
    Settings.atLeast("silo.max-staleness", maxStaleness, Duration.ofMillis(100));
  }

  /**
   * Builds from the model.
   *
   * @param threads How many builds readers may run at once. More fills a cold store sooner and
   *     loads MySQL more.
   * @param queue How many builds may wait for a thread before further cold reads are refused.
   * @param timeout How long one build may take, and how long a reader waits for one.
   */
  public record Build(
      @DefaultValue("4") int threads,
      @DefaultValue("10000") int queue,
      @DefaultValue("30s") Duration timeout) {
    public Build {
      Settings.positive("silo.build.threads", threads);
      Settings.positive("silo.build.queue", queue);
      Settings.atLeast("silo.build.timeout", timeout, Duration.ofMillis(100));
    }
  }

  /**
   * The memory tier.
   *
   * @param size Estimated heap for presenters, shared by all silos. 0 sends every read to MongoDB.
   */
  public record Memory(@DefaultValue("64MB") DataSize size) {
    public Memory {
      Settings.require(!size.isNegative(), "silo.memory.size", size, "0 or more");
    }
  }

  /**
   * The library's own MySQL connections. Each value defaults to that of the application's data
   * source.
   *
   * @param url JDBC URL of the server that takes the writes.
   * @param username Account, which needs SELECT and the two replication grants.
   * @param password Password of that account.
   * @param replicaUrl JDBC URL of a commit-ordered replica for builds. One that is behind or down
   *     is passed over.
   */
  public record Mysql(
      @Nullable String url,
      @Nullable String username,
      @Nullable String password,
      @Nullable String replicaUrl) {
    @Override
    public String toString() {
      return "Mysql[username=" + username + "]";
    }
  }

  /**
   * The store.
   *
   * @param uri Connection string with a database, in place of spring.mongodb.*.
   * @param timeout How long a reader waits for MongoDB before it turns to the model.
   */
  public record Mongodb(@Nullable String uri, @DefaultValue("1s") Duration timeout) {
    public Mongodb {
      Settings.atLeast("silo.mongodb.timeout", timeout, Duration.ofMillis(10));
    }

    @Override
    public String toString() {
      return "Mongodb[timeout=" + timeout + "]";
    }
  }

  /**
   * The broker.
   *
   * @param uri AMQP URI, in place of spring.rabbitmq.*.
   * @param retention How long events stay available for replay. Applies when the stream is created.
   * @param maxSize How much disk those events may take. Applies when the stream is created.
   */
  public record Rabbitmq(
      @Nullable String uri,
      @DefaultValue("7d") Duration retention,
      @DefaultValue("10GB") DataSize maxSize) {
    public Rabbitmq {
      Settings.atLeast("silo.rabbitmq.retention", retention, Duration.ofSeconds(1));
      Settings.require(
          maxSize.toKilobytes() >= 64, "silo.rabbitmq.max-size", maxSize, "64KB or more");
    }

    @Override
    public String toString() {
      return "Rabbitmq[retention=" + retention + ", maxSize=" + maxSize + "]";
    }
  }

  /**
   * The servlet filters.
   *
   * @param adminRole Role that may use skip_cache=1.
   * @param cacheSize Heap for the bytes of anonymous responses.
   */
  public record Web(
      @DefaultValue("ADMIN") String adminRole, @DefaultValue("32MB") DataSize cacheSize) {
    public Web {
      Settings.require(!cacheSize.isNegative(), "silo.web.cache-size", cacheSize, "0 or more");
    }
  }
}
