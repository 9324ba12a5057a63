package dev.silovator.music.concert;

import dev.silovator.Key;
import dev.silovator.Presenter;
import dev.silovator.SiloBatch;
import dev.silovator.SiloTime;
import dev.silovator.music.listing.Named;
import dev.silovator.music.listing.Shared;
import dev.silovator.music.listing.Tense;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;

@Presenter(collection = "concert_page", of = Concert.class)
final class ConcertPagePresenter implements ConcertPage {
  private final long id;
  private final JdbcClient jdbc;
  private final Shared shared;
  private final Head head;

  private record Head(Details details, long attendees, long reviews) {}

  ConcertPagePresenter(@Key Long id, JdbcClient jdbc, SiloTime time, SiloBatch<Long> batch) {
    this.id = id;
    this.jdbc = jdbc;
    this.shared = new Shared(jdbc, batch);

    this.head =
        shared
            .rows(
                """
                select c.title, c.date, c.date < :today, c.cancelled, v.id, v.name, v.city,
                  (select count(*) from attendance a where a.concert_id = c.id),
                  (select count(*) from review r where r.concert_id = c.id), c.id as owner
                from concert c join venue v on v.id = c.venue_id where c.id in (:ids) order by c.id\
                """,
                Map.of("today", time.today()),
                (row, n) ->
                    new Head(
                        new Details(
                            row.getString(1),
                            row.getObject(2, LocalDate.class),
                            row.getBoolean(3),
                            row.getBoolean(4),
                            new Named(row.getLong(5), row.getString(6)),
                            row.getString(7)),
                        row.getLong(8),
                        row.getLong(9)))
            .get(0);
    Tense.changesAfter(head.details.past() ? null : head.details.date(), time);
  }

  @Override
  public Details details() {
    return head.details;
  }

  @Override
  public List<Named> lineUp() {
    return shared
        .rows(
            """
            select a.id, a.name, p.concert_id as owner
            from performance p join artist a on a.id = p.artist_id
            where p.concert_id in (:ids) order by p.concert_id, p.billing, p.artist_id\
            """,
            Map.of(),
            Named.ROW)
        .stream()
        .limit(Concert.MAX_ACTS)
        .toList();
  }

  @Override
  public Attendees attendees() {
    return Attendees.read(jdbc, id, 1, head.attendees);
  }

  @Override
  public Reviews reviews() {
    return Reviews.read(jdbc, id, 1, head.reviews);
  }
}
