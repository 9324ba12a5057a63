package dev.silovator.faults;

import static dev.silovator.faults.Site.Part.APP;
import static dev.silovator.faults.Site.Part.MONGODB;
import static dev.silovator.faults.Site.Part.MYSQL;
import static dev.silovator.faults.Site.Part.RABBITMQ;
import static dev.silovator.faults.Site.Part.WORKER;
import static dev.silovator.faults.Waits.lasting;
import static dev.silovator.faults.Waits.patiently;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import dev.silovator.faults.Site.Part;
import dev.silovator.mysql.Gtids;
import dev.silovator.servers.TestRabbitMq;
import dev.silovator.servers.TestServer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import org.springframework.util.function.ThrowingConsumer;

/** Everything that is done to the site. Each fault ends by itself, with no help to the product. */
final class Faults {
  private final Site site;
  private final Traffic traffic;
  private final History history;
  private final List<Fault> all = new ArrayList<>();

  /** Faults may overlap unless they share a part. */
  record Fault(String name, Set<Part> parts, ThrowingConsumer<Random> action) {}

  Faults(Site site, Traffic traffic, History history) {
    this.site = site;
    this.traffic = traffic;
    this.history = history;
    for (Part server : List.of(MYSQL, MONGODB, RABBITMQ)) {
      add("kill " + server, random -> restart(server(server)), server);
      add("cut " + server, random -> disturb(server, Proxy::cut, random), server);
      add("stall " + server, random -> disturb(server, Proxy::stall, random), server);
    }
    for (Part kind : List.of(APP, WORKER)) {
      add("kill " + kind, random -> kill(any(kind, random)), kind);
      add("terminate " + kind, random -> terminate(any(kind, random)), kind);
      add("pause active " + kind, random -> pause(kind), kind);
    }
    add("kill publisher in mid-transaction", random -> killMidway(APP, MYSQL), APP, MYSQL);
    add(
        "kill matcher in mid-transaction",
        random -> killMidway(WORKER, RABBITMQ),
        WORKER,
        RABBITMQ);
    add("wipe MONGODB", random -> server(MONGODB).wipe(), MONGODB);
    add("restore MONGODB", random -> restoreMongoDb(), MONGODB);
    add("wipe RABBITMQ", random -> server(RABBITMQ).wipe(), RABBITMQ);
    add("purge binary logs", random -> purge(), MYSQL, RABBITMQ);
    add("restore MYSQL", random -> restoreMySql(), MYSQL);
    add("delete stream", random -> amqp(on -> on.queueDelete(Site.NAMES.log())), RABBITMQ);
    add(
        "delete binding",
        random -> amqp(on -> on.queueUnbind(Site.NAMES.log(), Site.NAMES.events(), "#")),
        RABBITMQ);
    add("memory alarm", this::alarm, RABBITMQ);
  }

  List<Fault> all() {
    return all;
  }

  private void add(String name, ThrowingConsumer<Random> action, Part... parts) {
    all.add(new Fault(name, Set.of(parts), action));
  }

  private TestServer server(Part part) {
    return switch (part) {
      case MYSQL -> site.servers.mysql();
      case MONGODB -> site.servers.mongodb();
      default -> site.servers.rabbitmq();
    };
  }

  private Service any(Part kind, Random random) {
    return (kind == APP ? site.apps : site.workers).get(random.nextInt(2));
  }

  private static void restart(TestServer server) {
    server.kill();
    server.start();
  }

  private static void kill(Service service) {
    service.kill();
    service.start();
  }

  private static void terminate(Service service) {
    int logged = service.log().length();
    assertThat(service.terminate()).as("the JVM's exit code after SIGTERM").isEqualTo(143);
    assertThat(service.log().substring(logged)).contains("Graceful shutdown complete");
    service.start();
  }

  /** For one process or for all, and for less or more than the timeouts and max-staleness. */
  private void disturb(Part server, Consumer<Proxy> how, Random random) {
    List<Proxy> proxies = site.proxies(server);
    List<Proxy> chosen = random.nextBoolean() ? proxies : List.of(proxies.get(random.nextInt(4)));
    chosen.forEach(how);
    lasting(span(random));
    chosen.forEach(Proxy::mend);
  }

  private void pause(Part kind) {
    Service paused = Waits.result(() -> site.active(kind));
    paused.signal("STOP");
    try {
      // Another fault may keep the other process from taking over.
      if (Waits.within(ofSeconds(10), () -> !site.active(kind).equals(paused))) {
        history.count("takeovers from a paused process");
        lasting(ofSeconds(1));
      }
    } finally {
      paused.signal("CONT");
    }
  }

  /** Its source stalls after a part of a large transaction, so the kill cannot come too late. */
  private void killMidway(Part kind, Part source) {
    Service victim = Waits.result(() -> site.active(kind));
    Proxy proxy = site.proxy(victim, source);
    proxy.stallAfter(kind == APP ? 1_200_000 : 300_000);
    traffic.writeLarge();
    if (Waits.within(ofSeconds(5), proxy::stalled)) {
      history.count("kills with a transaction half received");
      lasting(ofMillis(300));
    }
    victim.kill();
    proxy.mend();
    victim.start();
  }

  private void restoreMongoDb() throws Exception {
    Runnable[] restore = new Runnable[1];
    offline(MONGODB, () -> restore[0] = Backups.ofMongoDb(site));
    long matched = site.checkpoint().getLong("matched");
    Waits.within(ofSeconds(5), () -> site.checkpoint().getLong("matched") > matched + 10);
    offline(MONGODB, restore[0]);
  }

  private void restoreMySql() throws Exception {
    Runnable restore = traffic.withoutWrites(() -> Backups.ofMySql(site));
    long position = Gtids.executed(site.sql).position();
    patiently().until(() -> Gtids.executed(site.sql).position() > position + 15);
    traffic.withoutWrites(() -> {
      Instant began = Instant.now();
      offline(
          MYSQL,
          () -> {
            restore.run();
            traffic.writers.forEach(writer -> writer.observe(began, null));
          });
      return null;
    });
  }

  private void purge() {
    site.proxies(RABBITMQ).forEach(Proxy::cut);
    long position = Gtids.executed(site.sql).position();
    // The second of these cannot have been published.
    patiently().until(() -> Gtids.executed(site.sql).position() > position + 1);
    patiently()
        .until(() -> {
          site.sql.execute("flush binary logs");
          Object newest = site.sql.queryForMap("show binary log status").get("File");
          site.sql.execute("purge binary logs to '" + newest + "'");
          return Gtids.purged(site.sql).position() > position + 1;
        });
    site.proxies(RABBITMQ).forEach(Proxy::mend);
  }

  private void alarm(Random random) {
    TestRabbitMq broker = site.servers.rabbitmq();
    broker.ctl("set_vm_memory_high_watermark", "0");
    lasting(span(random));
    broker.ctl("set_vm_memory_high_watermark", "0.6");
  }

  private void amqp(ThrowingConsumer<Channel> action) throws Exception {
    ConnectionFactory factory = new ConnectionFactory();
    factory.setUri(site.servers.rabbitmq().uri());
    try (Connection connection = factory.newConnection()) {
      action.accept(connection.createChannel());
    }
  }

  /** Keeps the services from a server, as while its files are copied. */
  private void offline(Part server, Runnable action) {
    site.proxies(server).forEach(Proxy::cut);
    lasting(ofSeconds(1));
    action.run();
    site.proxies(server).forEach(Proxy::mend);
  }

  private static Duration span(Random random) {
    return ofMillis(500 + random.nextInt(9000));
  }
}
