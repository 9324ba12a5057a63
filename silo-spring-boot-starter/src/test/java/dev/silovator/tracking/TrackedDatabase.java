package dev.silovator.tracking;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.silovator.capture.BinlogTail;
import dev.silovator.events.Event;
import dev.silovator.events.Kind;
import dev.silovator.mysql.Gtids;
import dev.silovator.mysql.MySqlAccount;
import dev.silovator.schema.Digests;
import dev.silovator.schema.Schema;
import dev.silovator.servers.TestDatabase;
import dev.silovator.servers.TestServers;
import dev.silovator.tracking.generate.Query;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** A real database whose writes come back as the events of its binary log. */
final class TrackedDatabase implements AutoCloseable {
  static final Digests DIGESTS = new Digests(new byte[32]);
  static final String SILO = "silo";

  /** A query's result, with what it was found to depend on. */
  record Document(Query query, List<String> rows, Dependencies dependencies, Set<Long> tags) {
    boolean reachedBy(Reach reach) {
      return tags.stream().anyMatch(reach.tagsBySilo().getOrDefault(SILO, Set.of())::contains);
    }

    @Override
    public String toString() {
      return query + "\n" + String.join("\n", dependencies.describe());
    }
  }

  final TestDatabase database;
  final JdbcTemplate jdbc;
  Schema schema;
  Analyser analyser;
  Walker walker;

  private final SingleConnectionDataSource connection;
  private final BinlogTail tail;
  private final BlockingQueue<Event> events = new LinkedBlockingQueue<>();

  TrackedDatabase(String version, List<String> setUp) {
    database = TestServers.shared().mysql(version).newDatabase("tracking");
    connection =
        new SingleConnectionDataSource(
            database.jdbcUrl(), database.username(), database.password(), true);
    jdbc = new JdbcTemplate(connection);
    setUp.forEach(statement -> jdbc.execute(statement.replace("$db", database.name())));
    jdbc.execute("create table marker (n int auto_increment primary key)");
    reloadSchema();
    tail =
        new BinlogTail(
            new MySqlAccount(database.jdbcUrl(), database.username(), database.password()),
            new JdbcTemplate(database.dataSource()),
            DIGESTS,
            1,
            Gtids.executed(jdbc),
            events::add);
    Thread thread = new Thread(this::follow, "tail of " + database.name());
    thread.setDaemon(true);
    thread.start();
  }

  static List<String> script(String statements) {
    return List.of(statements.split(";\n", -1));
  }

  void reloadSchema() {
    schema = Schema.load(jdbc);
    analyser = new Analyser(schema);
    walker = new Walker(schema, DIGESTS, jdbc);
  }

  Document build(String sql, Object... parameters) {
    return build(new Query(sql, Arrays.asList(parameters)));
  }

  Document build(Query query) {
    Dependencies dependencies = analyser.begin(SILO, List.of());
    dependencies.record(query.sql(), query.parameters());
    return new Document(
        query,
        rows(query),
        dependencies,
        LongStream.of(dependencies.tags(jdbc, DIGESTS)).boxed().collect(toSet()));
  }

  List<String> rows(Query query) {
    return jdbc.execute((ConnectionCallback<List<String>>) (Connection open) -> query.rows(open));
  }

  /** Commits the statements together, and returns their events. */
  List<Event> write(List<String> statements) {
    jdbc.execute("begin");
    statements.forEach(jdbc::execute);
    jdbc.execute("insert into marker () values ()");
    jdbc.execute("commit");
    List<Event> written = new ArrayList<>();
    boolean marked = false;
    while (true) {
      Event event = nextEvent();
      if ("marker".equals(event.table())) {
        marked = true;
      } else if (event.kind() != Kind.HEARTBEAT) {
        written.add(event);
      }
      if (marked && event.chain().last()) {
        return written;
      }
    }
  }

  List<Event> write(String... statements) {
    return write(List.of(statements));
  }

  /** Walks for the documents' shapes, after a trip through their stored form. */
  Reach reach(Collection<Document> documents, List<Event> round) {
    return walker.reach(shapes(documents), round);
  }

  static List<Shape> shapes(Collection<Document> documents) {
    return documents.stream()
        .flatMap(document -> document.dependencies().shapes().stream())
        .distinct()
        .map(shape -> Shape.fromJson(shape.toJson()))
        .toList();
  }

  /** Returns the keys, among those given, whose documents a write reaches. */
  List<Object> keysReached(String sql, List<?> keys, String... write) {
    List<Document> documents = keys.stream().map(key -> build(sql, key)).toList();
    Reach reach = reach(documents, write(write));
    return documents.stream()
        .filter(document -> document.reachedBy(reach))
        .map(document -> document.query().parameters().get(0))
        .toList();
  }

  /** Asserts that {@code statements} change the result of {@code query} and reach its tags. */
  void assertInvalidates(String query, String... statements) {
    Document document = build(query);
    Reach reach = reach(List.of(document), write(statements));
    assertThat(rows(document.query())).as("result of %s", query).isNotEqualTo(document.rows());
    assertThat(document.dependencies().untracked()).isEmpty();
    assertThat(document.reachedBy(reach))
        .as("%s reaches %s", List.of(statements), document)
        .isTrue();
  }

  /** Asserts that {@code statements} reach no tag of {@code query}. */
  void assertDoesNotInvalidate(String query, String... statements) {
    Document document = build(query);
    assertThat(document.reachedBy(reach(List.of(document), write(statements))))
        .as("%s reaches %s", List.of(statements), document)
        .isFalse();
  }

  private Event nextEvent() {
    try {
      return requireNonNull(events.poll(30, TimeUnit.SECONDS), "no event within 30 s");
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private void follow() {
    try {
      tail.run();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    tail.close();
    connection.destroy();
  }
}
