package dev.silovator.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.silovator.events.Event;
import dev.silovator.events.EventCodec;
import dev.silovator.events.Kind;
import dev.silovator.events.Row;
import dev.silovator.mysql.Gtids;
import dev.silovator.mysql.MySqlAccount;
import dev.silovator.schema.Digests;
import dev.silovator.schema.Schema;
import dev.silovator.servers.TestDatabase;
import dev.silovator.servers.TestMySql;
import dev.silovator.servers.TestServers;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.awaitility.core.ConditionFactory;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** A new database and a tail of it. Closing it checks the chain of all that the tail emitted. */
final class Capture implements AutoCloseable {
  static final Digests DIGESTS = new Digests("secret".getBytes(UTF_8));
  static final long EPOCH = 7;

  final TestDatabase database;

  /** One session, for the test's own statements. */
  final JdbcTemplate jdbc;

  private final List<SingleConnectionDataSource> connections = new ArrayList<>();
  private final List<Event> events = Collections.synchronizedList(new ArrayList<>());
  private Gtids from;
  private BinlogTail tail;
  private CompletableFuture<Void> running;
  private int seen;

  Capture() {
    this("9.6");
  }

  Capture(String version) {
    this(TestServers.shared().mysql(version));
  }

  Capture(TestMySql server) {
    database = server.newDatabase("capture");
    jdbc = session();
  }

  static ConditionFactory soon() {
    return await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(5))
        .atMost(30, TimeUnit.SECONDS);
  }

  static CompletableFuture<Void> inBackground(BinlogTail tail) {
    CompletableFuture<Void> result = new CompletableFuture<>();
    new Thread(
            () -> {
              try {
                tail.run();
                result.complete(null);
              } catch (IOException | RuntimeException | Error e) {
                result.completeExceptionally(e);
              }
            })
        .start();
    return result;
  }

  JdbcTemplate session() {
    return session(account());
  }

  JdbcTemplate session(MySqlAccount account) {
    connections.add(
        new SingleConnectionDataSource(
            account.jdbcUrl(), account.username(), account.password(), true));
    return new JdbcTemplate(connections.get(connections.size() - 1));
  }

  MySqlAccount account() {
    return new MySqlAccount(database.jdbcUrl(), database.username(), database.password());
  }

  /** Runs statements, in which {@code $db} stands for the database's name. */
  Capture sql(String... statements) {
    for (String statement : statements) {
      jdbc.execute(statement.replace("$db", database.name()));
    }
    return this;
  }

  Gtids executed() {
    return Gtids.executed(jdbc);
  }

  BinlogTail tail(MySqlAccount account, Gtids start, EventSink sink) {
    return new BinlogTail(account, session(), DIGESTS, EPOCH, start, sink);
  }

  /** Starts the tail at the log's end, and waits for its first heartbeat. */
  Capture start() {
    return start(account(), executed());
  }

  Capture start(MySqlAccount account, Gtids start) {
    from = start;
    tail = tail(account, start, event -> events.add(EventCodec.decode(EventCodec.encode(event))));
    running = inBackground(tail);
    awaitPosition(start.position());
    return this;
  }

  /** Runs statements, and returns all events but heartbeats since the last call. */
  List<Event> changes(String... statements) {
    sql(statements);
    awaitPosition(executed().position());
    List<Event> all = events();
    List<Event> fresh = all.subList(seen, all.size());
    seen = all.size();
    return fresh.stream().filter(event -> event.kind() != Kind.HEARTBEAT).toList();
  }

  /** As {@link #changes}, each as {@code table.kind}, with {@code *} for no table. */
  List<String> summary(String... statements) {
    return changes(statements).stream()
        .map(event -> (event.table() == null ? "*" : event.table()) + "." + event.kind().label())
        .toList();
  }

  /** Runs statements that must change exactly one row. */
  Row row(String... statements) {
    List<Row> rows = changes(statements).stream().flatMap(event -> event.rows().stream()).toList();
    assertThat(rows).as("%s", List.of(statements)).hasSize(1);
    return rows.get(0);
  }

  String digest(String table, String column, String spelling) {
    return DIGESTS
        .of(jdbc, Schema.load(jdbc).tables().get(table).column(column), List.of(spelling))
        .get(0);
  }

  List<Event> events() {
    return List.copyOf(events);
  }

  @Override
  public void close() {
    try {
      if (tail != null) {
        tail.close();
        assertThat(running).succeedsWithin(Duration.ofSeconds(2));
        assertChained();
      }
    } finally {
      connections.forEach(SingleConnectionDataSource::destroy);
    }
  }

  private void awaitPosition(long position) {
    soon().until(() -> running.isDone() || hasReached(position));
    running.getNow(null);
  }

  private boolean hasReached(long position) {
    Event last = events.isEmpty() ? null : events.get(events.size() - 1);
    return last != null && last.chain().last() && last.position() >= position;
  }

  private void assertChained() {
    long previous = from.position();
    Event unfinished = null;
    for (Event event : events()) {
      assertThat(event.epoch()).isEqualTo(EPOCH);
      assertThat(event.chain().publisher()).isEqualTo(events.get(0).chain().publisher());
      assertThat(event.chain().previous()).isEqualTo(previous);
      assertThat(event.position()).isEqualTo(Gtids.parse(event.gtids()).position());
      assertThat(event.position())
          .isGreaterThanOrEqualTo(event.kind() == Kind.HEARTBEAT ? previous : previous + 1);
      assertThat(event.chain().part())
          .isEqualTo(unfinished == null ? 0 : unfinished.chain().part() + 1);
      if (unfinished != null) {
        assertThat(event.gtids()).isEqualTo(unfinished.gtids());
        assertThat(event.kind()).isNotEqualTo(Kind.HEARTBEAT);
      }
      unfinished = event.chain().last() ? null : event;
      previous = event.chain().last() ? event.position() : previous;
    }
  }
}
