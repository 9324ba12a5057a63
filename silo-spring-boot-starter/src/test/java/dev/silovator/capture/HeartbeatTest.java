package dev.silovator.capture;

import static dev.silovator.capture.Capture.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.events.Event;
import dev.silovator.events.Kind;
import dev.silovator.mysql.Gtids;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeartbeatTest {
  @Test
  void idleTailRepeatsItsPositionEverySecond() {
    try (Capture capture = new Capture().start()) {
      soon().until(() -> capture.events().size() >= 2);
      List<Event> events = capture.events();
      assertThat(events).extracting(Event::kind).containsOnly(Kind.HEARTBEAT);
      assertThat(events).extracting(Event::position).containsOnly(capture.executed().position());
      assertThat(Duration.between(events.get(0).time(), events.get(1).time()))
          .isBetween(Duration.ofMillis(900), Duration.ofSeconds(2));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"9.6", "8.4"})
  void everyGtidCountsAndCanBeStartedFrom(String version) {
    String other = UUID.randomUUID().toString();
    try (Capture first = new Capture(version).sql("create table t (id int primary key)");
        Capture second = new Capture(version).sql("create table t (id int primary key)")) {
      first.start();
      long start = first.executed().position();
      assertThat(first.summary("set gtid_next = '" + other + ":40'", "begin", "commit")).isEmpty();
      assertThat(first.summary("set gtid_next = '" + other + ":b2:7'", "insert t values (1)"))
          .containsExactly("t.create");
      assertThat(first.summary("set gtid_next = 'automatic:tag'", "insert t values (2)"))
          .containsExactly("t.create");
      second.sql("insert into t values (1)");
      assertThat(first.summary()).isEmpty();

      Event last = first.events().get(first.events().size() - 1);
      assertThat(last.position()).isEqualTo(start + 4);
      assertThat(last.gtids()).isEqualTo(first.executed().toString());
      second.start(second.account(), Gtids.parse(last.gtids()));
      assertThat(second.row("insert into t values (2)").key()).containsEntry("id", "2");
      assertThat(second.events().get(0).chain().publisher()).isNotEqualTo(last.chain().publisher());
    }
  }

  @Test
  void foreignFloodIsCoalescedAndItsEndIsAnnouncedPromptly() {
    try (Capture capture = new Capture();
        Capture foreign = new Capture().sql("create table t (id int)")) {
      capture.start();
      long began = System.nanoTime();
      for (int i = 0; i < 500; i++) {
        foreign.sql("insert into t values (1)");
      }
      long ended = System.nanoTime();
      assertThat(capture.changes()).isEmpty();
      assertThat(Duration.ofNanos(System.nanoTime() - ended)).isLessThan(Duration.ofMillis(400));
      long allowed = Duration.ofNanos(System.nanoTime() - began).toMillis() / 10 + 2;
      assertThat(capture.events()).hasSizeLessThanOrEqualTo((int) allowed);
    }
  }

  @Test
  void heartbeatsGoOnThroughAForeignTransactionButNotThroughOurs() throws IOException {
    String insert = "insert into t select id, repeat('x', 200) from " + StreamingTest.numbers(3000);
    try (Capture foreign = new Capture().sql("create table t (id int, x text)");
        Relay relay = new Relay(foreign.account());
        Capture capture = new Capture().sql("create table t (id int, x text)")) {
      Gtids start = capture.executed();
      capture.start(relay.account(), start);
      relay.limitTo(350_000);
      foreign.sql(insert);
      int before = capture.events().size();
      capture.changes();
      assertThat(capture.events().subList(before, capture.events().size()))
          .extracting(Event::position)
          .contains(start.position());
      // Closing the capture checks that none came between these parts.
      String elsewhere = insert.replace("into t", "into " + foreign.database.name() + ".t");
      assertThat(
              capture.summary(
                  "begin", "insert t values (1, '')", "delete from t", elsewhere, "commit"))
          .containsExactly("t.create", "t.delete");
    }
  }

  @Test
  void timeIsThatOfTheCommit() {
    try (Capture capture = new Capture().sql("create table t (id int)")) {
      Gtids start = capture.executed();
      capture.sql("begin", "insert into t values (1)");
      Instant before = now(capture);
      capture.sql("commit");
      Instant after = now(capture);
      assertThat(capture.start(capture.account(), start).changes().get(0).time())
          .isBetween(before, after);
    }
  }

  private static Instant now(Capture capture) {
    return Instant.EPOCH.plus(
        capture.jdbc.queryForObject("select unix_timestamp(now(6)) * 1000000", Long.class),
        ChronoUnit.MICROS);
  }
}
