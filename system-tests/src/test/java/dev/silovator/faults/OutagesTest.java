package dev.silovator.faults;

import static dev.silovator.faults.Waits.lasting;
import static dev.silovator.faults.Waits.patiently;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.springframework.util.StringUtils.countOccurrencesOf;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import com.rabbitmq.client.Channel;
import dev.silovator.SiloSource;
import dev.silovator.SiloUnavailableException;
import dev.silovator.broker.Broker;
import dev.silovator.broker.Link;
import dev.silovator.definition.Definitions;
import dev.silovator.events.AmqpNames;
import dev.silovator.gigs.ArtistCard;
import dev.silovator.gigs.Gigs;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Gates;
import dev.silovator.harness.Node;
import dev.silovator.publish.Publisher;
import dev.silovator.read.Callers;
import dev.silovator.read.Request;
import dev.silovator.servers.FreePorts;
import dev.silovator.servers.TestRabbitMq;
import dev.silovator.servers.TestServers;
import dev.silovator.worker.cli.Cli;
import dev.silovator.worker.match.Matcher;
import dev.silovator.worker.regenerate.Regenerators;
import dev.silovator.worker.regenerate.Work;
import dev.silovator.worker.status.Survey;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.health.actuate.endpoint.HealthEndpoint;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionTemplate;

/** One outage at a time, each with what it must and must not cost. */
@ExtendWith(OutputCaptureExtension.class)
class OutagesTest {
  private static final Duration MAX_STALENESS = ofSeconds(1);
  private static final String[] IMPATIENT = {
    "silo.mongodb.timeout=1s", "management.endpoints.web.exposure.include=health"
  };

  private static TestServers servers;
  private static Deployment on;
  private static Proxy readersBroker;
  private static Proxy readersMySql;
  private static Proxy workersBroker;
  private static Node publisher;
  private static Node reader;
  private static List<Node> workers;
  private long artist;

  @BeforeAll
  static void start() {
    servers = TestServers.isolated();
    on = Gigs.deploy(servers, "9.6");
    readersBroker = new Proxy(servers.rabbitmq().port());
    readersMySql = new Proxy(servers.mysql().port());
    workersBroker = new Proxy(servers.rabbitmq().port());
    publisher = on.app(IMPATIENT);
    reader =
        on.app(
            IMPATIENT[0],
            "silo.publish=false",
            "silo.max-staleness=" + MAX_STALENESS,
            "spring.datasource.url=" + readersMySql.in(on.property("spring.datasource.url")),
            "spring.rabbitmq.addresses=" + readersBroker.in(servers.rabbitmq().uri()));
    String[] worker = {
      IMPATIENT[0],
      "silo.worker.audit-rate=0",
      "spring.rabbitmq.addresses=" + workersBroker.in(servers.rabbitmq().uri())
    };
    workers = List.of(on.worker(worker), on.worker(worker));
  }

  @AfterAll
  static void stop() {
    on.close();
    Stream.of(readersBroker, readersMySql, workersBroker).forEach(Proxy::close);
    servers.close();
  }

  @BeforeEach
  void anArtistIsInMemory() {
    artist = Gigs.add(on, "artist", "Before");
    awaitStored("Before");
    patiently().until(() -> read(reader).equals(new Answer("Before", SiloSource.MEMORY)));
  }

  @AfterEach
  void allIsWellAgain() {
    Stream.of(readersBroker, readersMySql, workersBroker).forEach(Proxy::mend);
    Stream.concat(Stream.of(publisher, reader), workers.stream())
        .forEach(node -> patiently().until(() -> health(node).getStatus().equals(Status.UP)));
    workers.get(0).tester().assertAgreesWithModel();
  }

  /** Twenty attempts of a second each would exhaust a quorum queue's deliveries. */
  @Test
  void aWriteDuringALongMongoDbOutageArrivesUnaidedAndTheOutageIsLoggedOnce(CapturedOutput output) {
    int logged = output.length();
    String during;
    servers.mongodb().stop();
    try {
      Gigs.rename(on, artist, "After");
      lasting(ofSeconds(21));
      assertThat(health(reader).getDetails().toString())
          .contains("Matching has stood at position", "start the server");
      during = output.toString().substring(logged);
    } finally {
      servers.mongodb().start();
    }

    awaitStored("After");
    String began = Matcher.SUBJECT + " is interrupted";
    String ended = Matcher.SUBJECT + " works again";
    assertThat(countOccurrencesOf(during, began))
        .as("one for each worker, at most")
        .isBetween(1, 2);
    assertThat(during).doesNotContain(ended);
    patiently()
        .untilAsserted(() -> {
          String all = output.toString().substring(logged);
          assertThat(countOccurrencesOf(all, ended)).isEqualTo(countOccurrencesOf(all, began));
        });
  }

  @Test
  void aCommitWhileMongoDbIsDownThrowsNothingAndIsReadBack() {
    servers.mongodb().kill();
    try {
      publisher.bean(TransactionTemplate.class).executeWithoutResult(status -> rename(publisher));
      assertThat(read(publisher).name()).isEqualTo("After");
    } finally {
      servers.mongodb().start();
    }
    awaitStored("After");
  }

  @Test
  void anAppStartsWritesAndReadsWithoutStoreAndBrokerAndJoinsThemLater() {
    try (Proxy store = new Proxy(servers.mongodb().port())) {
      store.cut();
      readersBroker.cut();
      try (Node late =
          on.app(
              IMPATIENT[0],
              IMPATIENT[1],
              "spring.mongodb.uri=" + store.in(on.property("spring.mongodb.uri")),
              "spring.rabbitmq.addresses=" + readersBroker.in(servers.rabbitmq().uri()))) {
        rename(late);
        assertThat(read(late)).isEqualTo(new Answer("After", SiloSource.MODEL));
        patiently().until(() -> health(late).getStatus().getCode().equals("DEGRADED"));
        assertThat(late.bean(HealthEndpoint.class).health().getStatus()).isEqualTo(Status.UP);

        store.mend();
        readersBroker.mend();
        patiently().until(() -> health(late).getStatus().equals(Status.UP));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"binding", "stream", "work queue", "exchange"})
  void whatIsDeletedFromTheBrokerIsNoticedAndHealed(String what) throws IOException {
    Broker broker = publisher.bean(Broker.class);
    AmqpNames names = broker.names();
    String work = Work.queue(names, publisher.bean(Definitions.class).versionedNames());
    try (Link link = broker.connect("test")) {
      Channel channel = link.channel();
      switch (what) {
        case "binding" -> channel.queueUnbind(names.log(), names.events(), "#");
        case "stream" -> channel.queueDelete(names.log());
        case "work queue" -> channel.queueDelete(work);
        default -> channel.exchangeDelete(names.events());
      }
      Gigs.rename(on, artist, "After");

      awaitStored("After");
      patiently().until(() -> Work.declare(channel, work).getConsumerCount() == 2);
    }
  }

  @Test
  void anOffsetFarBeyondTheEndOfANewStreamDoesNotDeafenTheMatcher() {
    workers.forEach(worker -> worker.bean(Matcher.class).stop());
    on.store()
        .getCollection(on.property("silo.name") + ".checkpoint")
        .updateOne(Filters.empty(), Updates.set("offset", 1_000_000L));
    Gigs.rename(on, artist, "After");
    workers.forEach(worker -> worker.bean(Matcher.class).start());

    awaitStored("After");
  }

  @Test
  void aMemoryAlarmStopsNeitherWritesNorTheWorkOnTheBacklog() throws IOException {
    Broker broker = publisher.bean(Broker.class);
    workersBroker.cut();
    try (Link link = broker.connect("test")) {
      String seen = link.channel().queueDeclare().getQueue();
      link.channel().queueBind(seen, broker.names().events(), "artist.update");
      for (int i = 1; i <= 300; i++) {
        Gigs.rename(on, artist, "Backlog " + i);
      }
      patiently().until(() -> link.channel().messageCount(seen) >= 300);
    }
    servers.rabbitmq().ctl("set_vm_memory_high_watermark", "0");
    try {
      patiently()
          .until(() -> servers.rabbitmq().ctl("list_connections", "state").contains("blocked"));
      rename(publisher);
      assertThat(on.stored(ArtistCard.SILO, artist, "name")).isEqualTo("Before");

      workersBroker.mend();
      awaitStored("After");

      patiently()
          .until(() -> health(publisher).getDetails().toString().contains("alarm (low on memory)"));
      patiently()
          .untilAsserted(() ->
              assertThat(workers.getFirst().bean(Survey.class).status().stalled().orElseThrow())
                  .returns("broker", stage -> stage.name())
                  .matches(stage -> stage.problem().contains("low on memory")));
      assertThat(runDoctor()).contains("low on memory").doesNotContain("Start RabbitMQ");
    } finally {
      servers.rabbitmq().ctl("set_vm_memory_high_watermark", "0.6");
    }
  }

  @Test
  void aRefusedLoginShowsInHealthAndConsumingResumesByItself() {
    TestRabbitMq broker = servers.rabbitmq();
    workersBroker.cut();
    broker.ctl("change_password", broker.username(), "another");
    try {
      workersBroker.mend();
      Gigs.rename(on, artist, "After");
      patiently()
          .untilAsserted(() ->
              assertThat(health(workers.get(0)).getDetails().toString())
                  .contains("ACCESS_REFUSED"));
    } finally {
      broker.ctl("change_password", broker.username(), broker.password());
    }
    awaitStored("After");
  }

  @Test
  void anInstanceThatWasCutFromTheBrokerShowsTheWriteFromMemory() {
    readersBroker.cut();
    rename(publisher);
    awaitStored("After");
    readersBroker.mend();

    patiently().until(() -> read(reader).equals(new Answer("After", SiloSource.MEMORY)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"worker", "broker", "publisher"})
  void noReadLagsMoreThanMaxStalenessWithout(String dead) {
    switch (dead) {
      case "worker" -> workers.forEach(worker -> worker.bean(Matcher.class).stop());
      case "broker" -> Stream.of(workersBroker, readersBroker).forEach(Proxy::stall);
      default -> publisher.bean(Publisher.class).stop();
    }
    try {
      for (String name : List.of("First", "Second")) {
        Gigs.rename(on, artist, name);
        lasting(MAX_STALENESS);
        assertThat(read(reader).name()).isEqualTo(name);
      }
    } finally {
      workers.forEach(worker -> worker.bean(Matcher.class).start());
      publisher.bean(Publisher.class).start();
    }
  }

  @Test
  void withoutMySqlAnOlderDocumentIsServedMarkedStale() {
    readersMySql.cut();
    lasting(MAX_STALENESS.plus(ofMillis(100)));

    assertThat(read(reader)).isEqualTo(new Answer("Before", SiloSource.STALE));
    assertThatThrownBy(() -> reader.silo(Long.class, ArtistCard.class).find(-1L))
        .isInstanceOf(SiloUnavailableException.class);

    readersMySql.mend();
    patiently().until(() -> read(reader).source() != SiloSource.STALE);
  }

  @Test
  void aWorkerThatIsShutDownFinishesTheBuildsThatItHasBegun() {
    workers.forEach(worker -> worker.bean(Matcher.class).stop());
    try (Node leaving = on.worker("silo.worker.audit-rate=0")) {
      leaving.tester().awaitDrained();
      Regenerators regenerators = leaving.bean(Regenerators.class);
      Gates.Gate build = leaving.bean(Gates.class).holdNext(artist);
      Gigs.rename(on, artist, "After");
      build.awaitReached();

      CompletableFuture<Void> shutdown = CompletableFuture.runAsync(leaving::close);
      patiently().until(() -> !regenerators.isRunning());
      build.open();
      shutdown.join();

      assertThat(on.stored(ArtistCard.SILO, artist, "name")).isEqualTo("After");
    } finally {
      workers.forEach(worker -> worker.bean(Matcher.class).start());
    }
  }

  private record Answer(String name, SiloSource source) {}

  private Answer read(Node node) {
    try (Request request = node.bean(Callers.class).beginRequest()) {
      String name = node.silo(Long.class, ArtistCard.class).get(artist).name();
      return new Answer(name, request.source().orElseThrow());
    }
  }

  private void rename(Node node) {
    node.bean(JdbcTemplate.class).update("update artist set name = 'After' where id = ?", artist);
  }

  private void awaitStored(String name) {
    patiently().until(() -> name.equals(on.stored(ArtistCard.SILO, artist, "name")));
  }

  private static String runDoctor() {
    StringWriter output = new StringWriter();
    Cli.run(
        Map.of(
            "SPRING_MONGODB_URI", on.property("spring.mongodb.uri"),
            "SPRING_RABBITMQ_ADDRESSES", on.property("spring.rabbitmq.addresses"),
            "SILO_NAME", on.property("silo.name"),
            "WORKER_URL", "http://127.0.0.1:" + FreePorts.next()),
        new PrintWriter(output),
        new PrintWriter(output),
        "doctor");
    return output.toString();
  }

  private static Health health(Node node) {
    return node.bean("siloHealthIndicator", HealthIndicator.class).health();
  }
}
