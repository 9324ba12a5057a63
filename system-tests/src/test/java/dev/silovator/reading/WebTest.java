package dev.silovator.reading;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.silovator.Silo;
import dev.silovator.SiloPosition;
import dev.silovator.gigs.ArtistCard;
import dev.silovator.gigs.Gigs;
import dev.silovator.gigs.Pages;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Gates;
import dev.silovator.harness.Node;
import dev.silovator.read.Callers;
import dev.silovator.read.Request;
import io.micrometer.core.instrument.MeterRegistry;
import java.lang.management.ManagementFactory;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.bson.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.JdbcTemplate;

/** The starter's filters, on two instances. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class WebTest {
  /** Pairs of a write and a read, with the worker and again without. */
  private static final int PAIRS = Integer.getInteger("pairs", 150);

  private static final int MADE_UP_IDS = Integer.getInteger("madeUpIds", 2000);
  private static final String WEB = "spring.main.web-application-type=servlet";

  private final Deployment on = Gigs.deploy();
  private final Node first = on.app(WEB, "silo.release=one", "silo.memory.size=2MB");
  private final Node second = on.app(WEB, "silo.release=one");
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private Node worker = on.worker();
  private long artist;
  private String path;

  @BeforeEach
  void anArtistIsStored() {
    artist = Gigs.add(on, "artist", "Old");
    path = "/artists/" + artist;
    worker.tester().awaitDrained();
  }

  @AfterAll
  void stop() {
    on.close();
  }

  @Test
  void aConnectionToMySqlThatWasResetIsNotTakenForAClientThatLeft() {
    assertThat(get(first, "/unavailable").statusCode()).isEqualTo(503);
  }

  @Test
  void aPresenterIsJsonAndSaysWhereItCameFrom() {
    HttpResponse<String> response = get(first, path);
    assertThat(response.body()).isEqualTo("{\"concerts\":0,\"fans\":[],\"name\":\"Old\"}");
    assertThat(header(response, "Silo-Source")).isEqualTo("store");
    assertThat(header(response, "Server-Timing")).matches("silo;desc=store;dur=\\d+\\.\\d{3}");
    assertThat(
            first
                .bean(MeterRegistry.class)
                .get("silo.reads")
                .tags("silo", ArtistCard.SILO, "source", "store")
                .functionCounter()
                .count())
        .isPositive();
  }

  @Test
  void anETagHoldsOnEveryInstanceUntilItsDocumentChanges() {
    String etag = header(get(first, path), "ETag");
    assertThat(get(second, path, "If-None-Match", etag).statusCode()).isEqualTo(304);
    awaitCached();
    assertThat(get(first, path, "If-None-Match", etag).statusCode()).isEqualTo(304);

    String position = header(rename(second, artist, "New"), "Silo-Position");
    HttpResponse<String> changed =
        get(first, path, "If-None-Match", etag, "Silo-Position", position);
    assertThat(changed.statusCode()).isEqualTo(200);
    assertThat(changed.body()).contains("New");
  }

  @Test
  void aNewReleaseChangesTheETagAndRebuildsNothing() {
    String etag = header(get(first, path), "ETag");
    Object revision = on.document(ArtistCard.SILO, artist).get("revision");
    try (Node redeployed = on.app(WEB, "silo.release=two")) {
      assertThat(get(redeployed, path, "If-None-Match", etag).statusCode()).isEqualTo(200);
    }
    assertThat(on.document(ArtistCard.SILO, artist).get("revision")).isEqualTo(revision);
  }

  @Test
  void anonymousResponsesAreCachedUntilTheirDocumentChanges() {
    awaitCached();
    HttpResponse<String> cached = get(first, path);
    assertThat(header(cached, "Content-Type")).startsWith("application/json");
    assertThat(header(cached, "Silo-Source")).isEqualTo("memory");

    Gigs.rename(on, artist, "New");
    await().atMost(Duration.ofSeconds(3)).until(() -> get(first, path).body().contains("New"));
  }

  @Test
  void aResponseOutlivesItsPresentersInMemoryButNotAChangeOrAReload() {
    try (Node small = on.app(WEB, "silo.memory.size=1B")) {
      Callable<Boolean> kept = () -> header(get(small, path), "Silo-Source").equals("memory");
      await().until(kept);
      String position = header(rename(second, artist, "Mine"), "Silo-Position");
      assertThat(get(small, path, "Silo-Position", position).body()).contains("Mine");

      await().until(kept);
      Gigs.rename(on, artist, "Theirs");
      await().atMost(Duration.ofSeconds(3)).until(() -> get(small, path).body().contains("Theirs"));

      await().until(kept);
      on.sql()
          .execute(
              "set sql_log_bin = 0; update artist set name = 'Unlogged' where id = %d; set sql_log_bin = 1"
                  .formatted(artist));
      assertThat(get(small, path).body()).contains("Theirs");
      second.silo(Long.class, ArtistCard.class).generate(artist);
      await().until(() -> get(small, path).body().contains("Unlogged"));
    }
  }

  @Test
  void aSignedInUsersResponseIsNeverCachedNorShared() {
    awaitCached();
    assertThat(
            rendersDuring(() -> List.of(1, 2, 3).forEach(each -> get(first, path, "User", "ada"))))
        .isEqualTo(3);
    HttpResponse<String> own = get(first, path, "User", "ada");
    assertThat(header(own, "Cache-Control")).contains("private");
    assertThat(get(first, path, "User", "ada", "If-None-Match", header(own, "ETag")).statusCode())
        .isEqualTo(304);
    assertThat(get(first, path, "User", "bo", "If-None-Match", header(own, "ETag")).statusCode())
        .isEqualTo(200);
  }

  @Test
  void onlyAnOpenResponseSkipsTheFiltersAndItKeepsTheirHeaders() {
    awaitCached();
    assertThat(skipsFilters(path)).isFalse();

    String open = "/open/" + artist;
    await().until(() -> skipsFilters(open));
    assertThat(header(get(first, open), "Filtered")).isEqualTo("yes");
    assertThat(header(get(first, open), "Silo-Source")).isEqualTo("memory");
    assertThat(get(first, open, "If-None-Match", header(get(first, open), "ETag")).statusCode())
        .isEqualTo(304);
    assertThat(rendersDuring(() -> get(first, open, "Authorization", "Bearer any"))).isOne();

    HttpResponse<String> held = get(first, open);
    first.silo(Long.class, ArtistCard.class).generate(artist);
    String[] conditional = {"If-None-Match", header(held, "ETag")};
    assertThat(rendersDuring(() -> get(first, open, conditional))).isOne();
    await().until(() -> skipsFilters(open, conditional));

    Gigs.rename(on, artist, "New");
    await().atMost(Duration.ofSeconds(4)).until(() -> get(first, open).body().contains("New"));
  }

  @Test
  void aWriteThatAnswersBeforeItCommitsIsReadByAnAsynchronousHandler() {
    awaitCached();
    try (Gates.Gate held = worker.bean(Gates.class).holdNext(artist)) {
      HttpResponse<String> redirect =
          send(
              HttpRequest.newBuilder(second.url(path))
                  .header("Content-Type", "text/plain")
                  .POST(HttpRequest.BodyPublishers.ofString("New")));
      held.awaitReached();
      assertThat(
              get(first, "/later/" + artist, "Silo-Position", header(redirect, "Silo-Position"))
                  .body())
          .contains("New");
    }
  }

  @Test
  void onlyAnAdminCanSkipTheCache() {
    assertThat(header(get(first, path + "?skip_cache=1", "User", "admin"), "Silo-Source"))
        .isEqualTo("model");
    assertThat(header(get(first, path + "?skip_cache=1", "User", "ada"), "Silo-Source"))
        .isNotEqualTo("model");
    assertThat(first.count(ArtistCard.SILO, "bypass")).isOne();
  }

  @ParameterizedTest
  @ValueSource(strings = {"9223372036854775807", "-5", "soon", "1e99"})
  void aMadeUpPositionIsClampedAndHarmsNobody(String position) {
    assertThat(get(first, path, "Silo-Position", position).body()).contains("Old");
    awaitCached();
  }

  @Test
  void oneRequestGetsOneValueForAKeyUntilItWrites() {
    Silo<Long, ArtistCard> cards = first.silo(Long.class, ArtistCard.class);
    try (Request request = first.bean(Callers.class).beginRequest()) {
      assertThat(cards.get(artist).name()).isEqualTo("Old");
      Gigs.rename(on, artist, "Theirs");
      await().until(() -> get(first, path).body().contains("Theirs"));
      assertThat(cards.get(artist).name()).isEqualTo("Old");

      first.bean(JdbcTemplate.class).update("update artist set name = 'Mine' where id = ?", artist);
      assertThat(cards.get(artist).name()).isEqualTo("Mine");
      assertThat(request.commits()).isOne();

      Gigs.rename(on, artist, "Awaited");
      first.bean(SiloPosition.class).readAtLeast(on.position());
      assertThat(cards.get(artist).name()).isEqualTo("Awaited");
    }
  }

  @Test
  void aClaimedPositionDoesNotHideALaterOwnWrite() {
    Silo<Long, ArtistCard> cards = first.silo(Long.class, ArtistCard.class);
    SiloPosition position = first.bean(SiloPosition.class);
    assertThat(cards.get(artist).name()).isEqualTo("Old");
    worker.close();
    try {
      position.readAtLeast(on.position());
      // Samples MySQL's position between the claim and the write.
      position.current();
      first.bean(JdbcTemplate.class).update("update artist set name = 'Mine' where id = ?", artist);

      assertThat(cards.get(artist).name()).isEqualTo("Mine");
    } finally {
      worker = on.worker();
    }
  }

  @ParameterizedTest(name = "worker running: {0}")
  @ValueSource(booleans = {true, false})
  void aWriteOnOneInstanceIsReadOnTheOther(boolean withWorker) {
    long busy = Gigs.add(on, "artist", "Busy");
    if (!withWorker) {
      worker.close();
    }
    ScheduledExecutorService background = Executors.newSingleThreadScheduledExecutor();
    AtomicInteger writes = new AtomicInteger();
    Future<?> writing =
        background.scheduleWithFixedDelay(
            () -> {
              Gigs.rename(on, busy, "Busy " + writes.incrementAndGet());
              get(first, path);
              get(second, path);
            },
            0,
            10,
            TimeUnit.MILLISECONDS);
    try {
      for (int i = 0; i < PAIRS; i++) {
        HttpResponse<String> written = rename(i % 2 == 0 ? first : second, artist, "Name " + i);
        String[] carried =
            i % 3 == 0
                ? new String[] {"Cookie", header(written, "Set-Cookie").replaceFirst(";.*", "")}
                : new String[] {"Silo-Position", header(written, "Silo-Position")};
        assertThat(get(i % 2 == 0 ? second : first, path, carried).body())
            .contains("\"Name " + i + "\"");
      }
      assertThat(writing).isNotDone();
    } finally {
      background.shutdown();
      if (!withWorker) {
        worker = on.worker();
      }
    }
  }

  @Test
  void madeUpIdsLeaveMongoDbUnchangedAndMemoryBounded() {
    List<Document> before =
        on.store().getCollection(ArtistCard.SILO).find().into(new ArrayList<>());
    for (int tenth = 0; tenth < 10; tenth++) {
      long from = 1_000_000_000L + (long) tenth * MADE_UP_IDS;
      LongStream.range(from, from + MADE_UP_IDS / 10)
          .parallel()
          .forEach(id -> assertThat(get(first, "/artists/" + id).statusCode()).isEqualTo(404));
      assertThat(first.bean(MeterRegistry.class).get("silo.memory").gauge().value())
          .isBetween(1.0, 2.2 * 1024 * 1024);
      if (MADE_UP_IDS > 10_000) {
        ManagementFactory.getMemoryMXBean().gc();
        System.out.println(
            "Heap after "
                + (tenth + 1) * (MADE_UP_IDS / 10)
                + " ids: "
                + ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1_000_000
                + " MB");
      }
    }
    assertThat(on.store().getCollection(ArtistCard.SILO).find().into(new ArrayList<>()))
        .isEqualTo(before);
  }

  private boolean skipsFilters(String target, String... headers) {
    AtomicInteger requestCount = first.bean(Pages.SignIn.class).requestCount;
    int before = requestCount.get();
    get(first, target, headers);
    return requestCount.get() == before;
  }

  private void awaitCached() {
    await().until(() -> rendersDuring(() -> get(first, path)) == 0);
  }

  private int rendersDuring(Runnable requests) {
    int before = Integer.parseInt(get(first, "/renders").body());
    requests.run();
    return Integer.parseInt(get(first, "/renders").body()) - before;
  }

  private HttpResponse<String> rename(Node node, long id, String name) {
    return send(
        HttpRequest.newBuilder(node.url("/artists/" + id))
            .header("Content-Type", "text/plain")
            .PUT(HttpRequest.BodyPublishers.ofString(name)));
  }

  private HttpResponse<String> get(Node node, String target, String... headers) {
    HttpRequest.Builder request = HttpRequest.newBuilder(node.url(target));
    return send(headers.length == 0 ? request : request.headers(headers));
  }

  private HttpResponse<String> send(HttpRequest.Builder request) {
    return http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
  }

  private static String header(HttpResponse<String> response, String name) {
    return response
        .headers()
        .firstValue(name)
        .orElseThrow(() -> new AssertionError("no " + name + " in " + response.headers()));
  }
}
