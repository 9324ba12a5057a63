package dev.silovator.servers;

import static java.util.concurrent.CompletableFuture.runAsync;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A set of real servers, each started when it is first asked for. They run in Testcontainers where
 * a Docker engine answers, and otherwise through the launcher of {@code ./silovator up}.
 */
public final class TestServers implements AutoCloseable {
  private static @Nullable TestServers shared;

  private final Engine engine;
  private final TestMySql mysql;
  private final List<TestMySql> mysqlVersions;
  private final TestMongoDb mongodb;
  private final TestRabbitMq rabbitmq;

  private TestServers(Engine engine, List<String> mysqlFlags, List<String> mongodbFlags) {
    this.engine = engine;
    mysql = new TestMySql(engine, Product.MYSQL, mysqlFlags);
    mysqlVersions =
        List.of(
            mysql,
            new TestMySql(engine, Product.MYSQL_8_4, mysqlFlags),
            new TestMySql(engine, Product.MYSQL_8_0, mysqlFlags));
    mongodb = new TestMongoDb(engine, mongodbFlags);
    rabbitmq = new TestRabbitMq(engine);
  }

  /**
   * Returns this JVM's set, which is stopped and deleted when the JVM exits. If the variable {@code
   * SILOVATOR_TEST_HOME} names a folder, the servers there are used instead, and left running.
   */
  public static synchronized TestServers shared() {
    if (shared == null) {
      String home = System.getenv("SILOVATOR_TEST_HOME");
      shared =
          home == null || home.isEmpty()
              ? isolated()
              : new TestServers(
                  Launcher.keeping(Path.of(home)),
                  Product.MYSQL.testFlags(),
                  Product.MONGODB.testFlags());
    }
    return shared;
  }

  /** Returns a new set, for a test that stops or wipes servers. Closing it deletes them. */
  public static TestServers isolated() {
    return isolated(Product.MYSQL.testFlags(), Product.MONGODB.testFlags());
  }

  /** Returns a new set whose servers have these flags in place of the usual ones. */
  public static TestServers isolated(List<String> mysqlFlags, List<String> mongodbFlags) {
    Engine engine = Containers.engineAnswers() ? new Containers() : Launcher.temporary();
    return new TestServers(engine, mysqlFlags, mongodbFlags);
  }

  public TestMySql mysql() {
    return started(mysql);
  }

  /** Returns MySQL "9.6", "8.4" or "8.0". */
  public TestMySql mysql(String version) {
    return started(
        mysqlVersions.stream()
            .filter(server -> server.product.version().equals(version))
            .findFirst()
            .orElseThrow(() ->
                new IllegalArgumentException(
                    "There is no MySQL " + version + " for tests; use 9.6, 8.4 or 8.0.")));
  }

  public TestMongoDb mongodb() {
    return started(mongodb);
  }

  public TestRabbitMq rabbitmq() {
    return started(rabbitmq);
  }

  /** Returns the settings of an application that shares no data, lock or queue with another. */
  public Map<String, String> springProperties(String prefix) {
    startTogether(mysql, mongodb, rabbitmq);
    return springProperties(mysql.newDatabase(prefix));
  }

  /** The same on a given database. Each call gives a new MongoDB database and {@code silo.name}. */
  public Map<String, String> springProperties(TestDatabase database) {
    startTogether(mongodb, rabbitmq);
    String name = uniqueName("test");
    return Map.of(
        "spring.datasource.url", database.jdbcUrl(),
        "spring.datasource.username", database.username(),
        "spring.datasource.password", database.password(),
        "spring.mongodb.uri", mongodb.uri(name),
        "spring.rabbitmq.addresses", rabbitmq.uri(),
        "silo.name", name.replace("_", ""));
  }

  /** Deletes the servers of an isolated set; does nothing to the shared one. */
  @Override
  public void close() {
    synchronized (TestServers.class) {
      if (this == shared) {
        return;
      }
    }
    engine.close();
  }

  static String uniqueName(String prefix) {
    String plain = prefix.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "_");
    return plain + "_" + UUID.randomUUID().toString().substring(0, 8);
  }

  private static <S extends TestServer> S started(S server) {
    server.startOnFirstUse();
    return server;
  }

  private static void startTogether(TestServer... servers) {
    CompletableFuture.allOf(
            Stream.of(servers)
                .map(server -> runAsync(server::startOnFirstUse, task -> new Thread(task).start()))
                .toArray(CompletableFuture<?>[]::new))
        .join();
  }
}
