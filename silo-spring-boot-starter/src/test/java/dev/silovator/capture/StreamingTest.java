package dev.silovator.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.events.Event;
import dev.silovator.events.EventCodec;
import dev.silovator.events.Kind;
import dev.silovator.mysql.Gtids;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StreamingTest {
  /**
   * The size of the large transaction; {@code -Dcapture.rows=1000000} makes it a test of memory.
   */
  private static final int ROWS = Integer.getInteger("capture.rows", 20_000);

  /** Returns a derived table whose {@code id} counts from 0, for a multiple of 1,000 rows. */
  static String numbers(int count) {
    return """
    (with recursive n (i) as (select 0 union all select i + 1 from n where i < 999)
     select high.i * 1000 + low.i as id from n high, n low where high.i < %d) numbers\
    """
        .formatted(count / 1000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"off", "on"})
  void largeTransactionIsStreamed(String compression) throws Exception {
    try (Capture capture = new Capture()) {
      capture.sql(
          "create table t (id int primary key, name varchar(20), bio longtext, key (name))");
      Gtids from = capture.executed();
      capture.sql(
          "set binlog_transaction_compression = " + compression,
          "begin",
          "insert into t select id, concat('n', id), repeat('b', 200) from " + numbers(ROWS),
          "update t set bio = repeat('x', 1 << 20) where id = 0",
          // Its two images fill more than one of the protocol's packets.
          "update t set bio = repeat('y', 16 << 20) where id = 0",
          "commit");

      List<Integer> sizes = new ArrayList<>();
      CompletableFuture<Event> last = new CompletableFuture<>();
      EventSink sink =
          event -> {
            if (event.kind() != Kind.HEARTBEAT) {
              assertThat(event.chain().part()).isEqualTo(sizes.size());
              sizes.add(event.rows().size());
              if (event.chain().last()) {
                last.complete(event);
              }
            }
          };
      try (BinlogTail tail = capture.tail(capture.account(), from, sink)) {
        CompletableFuture.anyOf(last, Capture.inBackground(tail)).get(5, TimeUnit.MINUTES);
      }
      assertThat(sizes.subList(0, sizes.size() - 1)).hasSize(ROWS / 1000).containsOnly(1000);
      assertThat(last.get().rows())
          .hasSize(2)
          .allMatch(row -> row.changed().equals(List.of("bio")));
    }
  }

  @Test
  void wideRowsMakeSmallerMessages() {
    try (Capture capture = new Capture()) {
      capture.sql("create table t (id varbinary(2000) primary key)").start();
      List<Event> events =
          capture.changes("insert into t select rpad(id, 2000, 'x') from " + numbers(1000));
      assertThat(events.stream().mapToInt(event -> event.rows().size()).sum()).isEqualTo(1000);
      assertThat(events)
          .extracting(event -> EventCodec.encode(event).length)
          .allMatch(bytes -> bytes < 512 * 1024);
    }
  }

  @Test
  void consecutiveRowsOfATableAndKindShareAMessage() {
    try (Capture capture = new Capture()) {
      capture.sql("create table a (id int primary key)", "create table b like a").start();
      assertThat(
              capture.changes(
                  "begin",
                  "insert into a values (1)",
                  "insert into a values (2), (3)",
                  "insert into b values (1)",
                  "insert into a values (4)",
                  "commit"))
          .extracting(event -> event.table() + event.rows().size())
          .containsExactly("a3", "b1", "a1");
    }
  }

  @Test
  void backlogOfSmallTransactionsSharesItsQueries() {
    int count = 5_000;
    try (Capture capture = new Capture()) {
      capture.sql(
          "create table t (id int primary key, name varchar(20), key (name))",
          """
          create procedure fill(n int) begin
            declare i int default 0;
            while i < n do insert into t values (i, concat('n', i)); set i = i + 1; end while;
          end\
          """);
      Gtids from = capture.executed();
      capture.sql("call fill(" + count + ")");
      long selects = selects(capture);
      List<Event> events = capture.start(capture.account(), from).changes();

      assertThat(selects(capture) - selects).isLessThan(count / 5);
      assertThat(events).allMatch(event -> event.chain().last() && event.chain().part() == 0);
      assertThat(events)
          .extracting(event -> Integer.valueOf(event.rows().get(0).key().get("id")))
          .isEqualTo(IntStream.range(0, count).boxed().toList());
      assertThat(events.get(4_321).rows().get(0).after())
          .containsEntry("name", capture.digest("t", "name", "n4321"));
    }
  }

  private static long selects(Capture capture) {
    return capture.jdbc.queryForObject(
        "show global status like 'Com_select'", (row, n) -> row.getLong(2));
  }
}
