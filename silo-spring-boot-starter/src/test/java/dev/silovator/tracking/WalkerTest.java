package dev.silovator.tracking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.silovator.events.Chain;
import dev.silovator.events.Event;
import dev.silovator.events.Kind;
import dev.silovator.events.Row;
import dev.silovator.tracking.TrackedDatabase.Document;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.ttddyy.dsproxy.support.ProxyDataSourceBuilder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.RecoverableDataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

class WalkerTest {
  private static final String FANS =
      "select a.user_id from attendance a join performance p on p.concert_id = a.concert_id where p.artist_id = ?";
  private static final String VISITORS =
      "select a.user_id from attendance a join concert c on c.id = a.concert_id where c.venue_id = ?";
  private static final String THOUSAND =
      "with recursive n (i) as (select 0 union all select i + 1 from n where i < 999) ";

  private TrackedDatabase db;

  @BeforeEach
  void open() {
    db = Concerts.on("9.6");
    db.write(Concerts.ROWS);
  }

  @AfterEach
  void close() {
    db.close();
  }

  @Test
  void aRoundOfFiveThousandAttendancesStaysPreciseAndTakesOneQuery() {
    db.write(
        "insert into concert (id, venue_id) "
            + THOUSAND
            + "select 10 + a.i * 5 + b.i, 1 from n a, n b where b.i < 5",
        "insert into performance select id, 1 from concert where id >= 10");
    List<Document> documents =
        List.of(db.build(FANS, 1), db.build(FANS, 2), db.build(VISITORS, 1), db.build(VISITORS, 2));
    List<Event> round =
        db.write("insert into attendance select id, 3, id from concert where id >= 10");
    List<String> sent = new ArrayList<>();
    JdbcTemplate counted =
        new JdbcTemplate(
            ProxyDataSourceBuilder.create(db.jdbc.getDataSource())
                .afterQuery((execution, queries) -> sent.add(queries.get(0).getQuery()))
                .build());

    Reach reach =
        new Walker(db.schema, TrackedDatabase.DIGESTS, counted)
            .reach(TrackedDatabase.shapes(documents), round);

    assertThat(documents)
        .map(document -> document.reachedBy(reach))
        .containsExactly(true, false, true, false);
    assertThat(reach.queried()).isTrue();
    assertThat(sent).hasSize(1);
  }

  @Test
  void aWalkThatFansOutPastTheCapReachesTheWholeShape() {
    db.write(
        "create table visit (id int primary key, venue_id int, key (venue_id))",
        "insert into visit " + THOUSAND + "select a.i * 51 + b.i, 1 from n a, n b where b.i < 51");
    db.reloadSchema();
    String sql = "select v.name from visit i join venue v on v.id = i.venue_id where i.id = ?";

    assertThat(db.keysReached(sql, List.of(-1), "update venue set name = 'Big' where id = 1"))
        .containsExactly(-1);
    assertThat(db.keysReached(sql, List.of(-1), "update venue set name = 'Small' where id = 2"))
        .isEmpty();
  }

  @Test
  void truncateAndDdlReachEveryShapeThatReadsTheTableOrView() {
    List<Document> documents =
        List.of(
            db.build(FANS, 9),
            db.build("select venue_id from line_up where artist_id = ?", 9),
            db.build("select name from venue where id = ?", 9));

    Reach truncated = db.reach(documents, db.write("truncate attendance"));
    Reach redefined =
        db.reach(documents, db.write("alter view line_up as select 1 venue_id, 1 artist_id"));

    assertThat(documents)
        .map(document -> document.reachedBy(truncated))
        .containsExactly(true, false, false);
    assertThat(documents)
        .map(document -> document.reachedBy(redefined))
        .containsExactly(false, true, false);
    assertThat(truncated.queried()).isFalse();
    assertThat(
            db.reach(documents, List.of(event(null, Kind.RESET)))
                .tagsBySilo()
                .get(TrackedDatabase.SILO))
        .hasSize(3);
    assertThat(db.reach(documents, List.of(event(null, Kind.HEARTBEAT))).tagsBySilo()).isEmpty();
  }

  @Test
  void shapesAnalysedWithAnOlderSchemaAreReachedByEveryEvent() {
    db.write(
        "alter table venue add column city text",
        "create table later (id int)",
        "create function newer() returns int reads sql data return (select count(*) from later)");
    List<Document> stale =
        List.of(
            db.build("select * from venue where id = ?", 1),
            db.build("select id from later"),
            db.build("select newer() from artist where id = ?", 1),
            db.build("select newer()"));
    Document current = db.build(FANS, 1);
    db.reloadSchema();

    Reach reach =
        db.reach(
            Stream.concat(stale.stream(), Stream.of(current)).toList(),
            db.write("update user_account set name = 'x'"));

    assertThat(stale).allMatch(document -> document.reachedBy(reach));
    assertThat(current.reachedBy(reach)).isFalse();
  }

  @Test
  void aWalkThatDdlBreaksReachesItsWholeShapeAndNoOther() {
    List<Document> documents =
        List.of(db.build(FANS, 9), db.build(VISITORS, 9), db.build(VISITORS, 1));
    List<Event> round = db.write("insert into attendance values (4, 3, 1)");
    db.write("drop table performance");

    Reach reach = db.reach(documents, round);

    assertThat(documents)
        .map(document -> document.reachedBy(reach))
        .containsExactly(true, false, true);
  }

  @Test
  void aColumnThatDidNotTravelReachesTheWholeShape() {
    Document document = db.build(FANS, 9);

    assertThat(
            document.reachedBy(
                db.reach(
                    List.of(document),
                    List.of(
                        event(
                            "attendance",
                            Kind.CREATE,
                            new Row(Map.of("id", "4"), List.of(), Map.of(), Map.of("id", "4")))))))
        .isTrue();
  }

  @Test
  void aLostConnectionIsThrown() throws SQLException {
    List<Shape> shapes = TrackedDatabase.shapes(List.of(db.build(FANS, 1)));
    List<Event> round = db.write("insert into attendance values (4, 3, 1)");
    JdbcTemplate doomed =
        new JdbcTemplate(
            new SingleConnectionDataSource(db.database.dataSource().getConnection(), true));
    db.jdbc.execute("kill " + doomed.queryForObject("select connection_id()", Long.class));

    assertThatThrownBy(
            () -> new Walker(db.schema, TrackedDatabase.DIGESTS, doomed).reach(shapes, round))
        .isInstanceOfAny(
            DataAccessResourceFailureException.class, RecoverableDataAccessException.class);
  }

  private static Event event(String table, Kind kind, Row... rows) {
    return new Event(
        Event.FORMAT,
        1,
        1,
        "",
        Instant.EPOCH,
        new Chain("test", 0, 0, true),
        table,
        kind,
        List.of(rows));
  }
}
