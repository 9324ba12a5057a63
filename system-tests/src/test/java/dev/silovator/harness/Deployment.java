package dev.silovator.harness;

import com.mongodb.ConnectionString;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.zaxxer.hikari.HikariDataSource;
import dev.silovator.mysql.Gtids;
import dev.silovator.servers.TestDatabase;
import dev.silovator.servers.TestServers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.bson.Document;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.jdbc.core.JdbcTemplate;

/** One application's database, store and queues, and the instances that run on them. */
public final class Deployment implements AutoCloseable {
  private final Class<?> configuration;
  private final TestDatabase database;
  private final Map<String, String> properties = new HashMap<>();
  private final HikariDataSource outside = new HikariDataSource();
  private final MongoClient mongo;
  private final List<Node> nodes = new ArrayList<>();

  /** Presenters and entities are found from the package of the configuration class down. */
  public Deployment(Class<?> configuration, String schema) {
    this(TestServers.shared(), "9.6", configuration, schema);
  }

  public Deployment(
      TestServers servers, String mysqlVersion, Class<?> configuration, String schema) {
    this.configuration = configuration;
    this.database = servers.mysql(mysqlVersion).newDatabase("silos");
    properties.putAll(servers.springProperties(database));
    properties.putAll(
        Map.of(
            "spring.main.banner-mode",
            "off",
            "spring.main.web-application-type",
            "none",
            "spring.jpa.open-in-view",
            "false",
            "spring.datasource.hikari.minimum-idle",
            "1",
            "server.port",
            "0",
            // A busy test machine is no outage. Tests of outages set it back.
            "silo.mongodb.timeout",
            "10s",
            "server.address",
            "127.0.0.1",
            "logging.level.root",
            "warn",
            "logging.level.dev.silovator",
            System.getProperty("log", "info")));
    // On the class path for the tests that ask for them.
    properties.put(
        "spring.autoconfigure.exclude",
        "org.springframework.boot.rabbitmq.autoconfigure.RabbitAutoConfiguration,org.springframework.boot.mongodb.autoconfigure.MongoAutoConfiguration,org.springframework.boot.data.mongodb.autoconfigure.DataMongoAutoConfiguration,org.springframework.boot.data.mongodb.autoconfigure.DataMongoRepositoriesAutoConfiguration");
    properties.put("spring.jpa.properties.hibernate.cache.use_second_level_cache", "false");
    outside.setJdbcUrl(database.jdbcUrl() + "&allowMultiQueries=true");
    outside.setUsername(database.username());
    outside.setPassword(database.password());
    outside.setMinimumIdle(1);
    outside.setConnectionTimeout(3000);
    this.mongo = MongoClients.create(properties.get("spring.mongodb.uri"));
    sql().execute(schema);
  }

  /** Starts an instance that reads and publishes. Settings are {@code name=value}. */
  public Node app(String... settings) {
    return start(Map.of("silo.worker.enabled", "false"), settings);
  }

  /** Starts a worker that does not publish. */
  public Node worker(String... settings) {
    return start(Map.of("silo.publish", "false"), settings);
  }

  /** Starts an application with the worker inside it. */
  public Node both(String... settings) {
    return start(Map.of(), settings);
  }

  /** Returns connections that the library knows nothing of, as the mysql client's would be. */
  public JdbcTemplate sql() {
    return new JdbcTemplate(outside);
  }

  public DataSource dataSource() {
    return outside;
  }

  public long position() {
    return Gtids.executed(sql()).position();
  }

  public MongoDatabase store() {
    return mongo.getDatabase(new ConnectionString(property("spring.mongodb.uri")).getDatabase());
  }

  /** Returns the document that MongoDB holds for a key, in any version, or null. */
  public Document document(String silo, Object key) {
    return store()
        .getCollection(silo)
        .find(Filters.regex("_id", "^[0-9a-f]{8}:" + Pattern.quote(key.toString()) + "$"))
        .first();
  }

  /**
   * Returns a stored field, or null. It asks MongoDB, since a fallback could hide a dead pipeline.
   */
  public Object stored(String silo, Object key, String field) {
    Document document = document(silo, key);
    Document fields = document == null ? null : document.get("fields", Document.class);
    return fields == null ? null : fields.get(field);
  }

  public String property(String name) {
    return properties.get(name);
  }

  @Override
  public void close() {
    nodes.parallelStream().forEach(Node::close);
    outside.close();
    mongo.close();
  }

  private Node start(Map<String, String> role, String... settings) {
    Map<String, String> all = new HashMap<>(properties);
    all.putAll(role);
    for (String setting : settings) {
      all.put(
          setting.substring(0, setting.indexOf('=')), setting.substring(setting.indexOf('=') + 1));
    }
    String[] arguments =
        all.entrySet().stream()
            .map(each -> "--" + each.getKey() + "=" + each.getValue())
            .toArray(String[]::new);
    Node node =
        new Node(
            new SpringApplicationBuilder(configuration)
                .logStartupInfo(false)
                .registerShutdownHook(false)
                .run(arguments));
    nodes.add(node);
    return node;
  }
}
