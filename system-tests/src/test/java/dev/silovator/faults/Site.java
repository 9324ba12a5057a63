package dev.silovator.faults;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import com.zaxxer.hikari.HikariDataSource;
import dev.silovator.events.AmqpNames;
import dev.silovator.servers.TestServers;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.bson.Document;
import org.springframework.jdbc.core.JdbcTemplate;

/** Two apps and two workers, each of which reaches each server through a proxy of its own. */
final class Site implements AutoCloseable {
  static final AmqpNames NAMES = new AmqpNames("silovator");
  private static final List<String> QUICK =
      List.of(
          "-Xmx256m",
          "-Xmn64m",
          "-XX:TieredStopAtLevel=1",
          "-XX:+UseSerialGC",
          "-XX:+UnlockDiagnosticVMOptions",
          "-XX:-BytecodeVerificationRemote");

  /** What a fault can break. */
  enum Part {
    MYSQL,
    MONGODB,
    RABBITMQ,
    APP,
    WORKER
  }

  final TestServers servers = TestServers.isolated();
  final List<Service> apps = new ArrayList<>();
  final List<Service> workers = new ArrayList<>();
  final JdbcTemplate sql;
  final MongoDatabase store;
  private final Map<Service, Map<Part, Proxy>> proxies = new HashMap<>();
  private final HikariDataSource pool = new HikariDataSource();
  private final MongoClient mongo;

  Site() {
    Map<String, String> direct = servers.springProperties("site");
    String url = direct.get("spring.datasource.url");
    String password = servers.mysql().password();
    pool.setJdbcUrl(url + "&allowMultiQueries=true");
    pool.setUsername(servers.mysql().username());
    pool.setPassword(password);
    pool.setConnectionTimeout(4000);
    sql = new JdbcTemplate(pool);
    String store = servers.mongodb().uri("site");
    mongo = MongoClients.create(store + "&serverSelectionTimeoutMS=3000&heartbeatFrequencyMS=500");
    this.store = mongo.getDatabase("site");
    for (String name : List.of("app1", "app2", "worker1", "worker2")) {
      // An account each, by which MySQL can say who holds a lock.
      sql.execute(
          "create user %1$s identified by '%2$s'; grant all on *.* to %1$s"
              .formatted(name, password));
      Map<Part, Proxy> own = new EnumMap<>(Part.class);
      own.put(Part.MYSQL, new Proxy(servers.mysql().port()));
      own.put(Part.MONGODB, new Proxy(servers.mongodb().port()));
      own.put(Part.RABBITMQ, new Proxy(servers.rabbitmq().port()));
      Service service =
          new Service(
              name,
              QUICK,
              Map.of(
                  "spring.datasource.url", own.get(Part.MYSQL).in(url),
                  "spring.datasource.username", name,
                  "spring.datasource.password", password,
                  "spring.mongodb.uri", own.get(Part.MONGODB).in(store),
                  "spring.rabbitmq.addresses",
                      own.get(Part.RABBITMQ).in(servers.rabbitmq().uri())));
      proxies.put(service, own);
      (name.startsWith("app") ? apps : workers).add(service);
    }
  }

  /** Starts the four processes. Preparing for restarts pays only where there will be many. */
  void start(boolean manyRestarts) {
    if (manyRestarts) {
      Waits.together(List.of(apps, workers), Service::shareClasses);
    }
    Waits.together(services(), Service::start);
  }

  List<Service> services() {
    return Stream.concat(apps.stream(), workers.stream()).toList();
  }

  Proxy proxy(Service service, Part server) {
    return proxies.get(service).get(server);
  }

  List<Proxy> proxies(Part server) {
    return services().stream().map(service -> proxy(service, server)).toList();
  }

  /** Returns the active publisher among the apps, or matcher among the workers, or null. */
  Service active(Part kind) {
    List<String> holder =
        sql.queryForList(
            "select user from information_schema.processlist where id = is_used_lock(?)",
            String.class,
            NAMES.prefix() + (kind == Part.APP ? ".publisher" : ".matcher"));
    return services().stream().filter(each -> holder.contains(each.name())).findAny().orElse(null);
  }

  Document checkpoint() {
    return store.getCollection(NAMES.prefix() + ".checkpoint").find().first();
  }

  @Override
  public void close() {
    services().forEach(Service::close);
    proxies.values().forEach(own -> own.values().forEach(Proxy::close));
    pool.close();
    mongo.close();
    servers.close();
  }
}
