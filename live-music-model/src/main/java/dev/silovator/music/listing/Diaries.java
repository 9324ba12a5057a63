package dev.silovator.music.listing;

import dev.silovator.SiloTime;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The queries behind every list of concerts. */
@Repository
public class Diaries {
  private static final int PAGE_SIZE = 15;
  private static final String COLUMNS =
      "select c.id, c.date, c.cancelled, c.title, v.id, v.name, v.city from ";
  private static final String VENUE = " join venue v on v.id = c.venue_id";
  private static final RowMapper<Gig> GIG =
      (row, n) ->
          new Gig(
              row.getLong(1),
              row.getObject(2, LocalDate.class),
              row.getBoolean(3),
              row.getString(4),
              new Named(row.getLong(5), row.getString(6)),
              row.getString(7),
              List.of(),
              0);

  private final JdbcClient jdbc;

  Diaries(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  /** Returns the first pages, and makes the document due when the next concert has passed. */
  public Diary firstPages(Owner owner, long id, SiloTime time) {
    Extent extent = extent(owner, id, time);
    Page upcomingPage = extent.page(Tense.UPCOMING, 1);
    Page pastPage = extent.page(Tense.PAST, 1);
    List<Gig> both = new ArrayList<>(rows(extent, Tense.UPCOMING, upcomingPage));
    int split = both.size();
    both.addAll(rows(extent, Tense.PAST, pastPage));
    List<Gig> billed = billedFor(owner, both);
    return new Diary(
        new Gigs(billed.subList(0, split), upcomingPage),
        new Gigs(billed.subList(split, billed.size()), pastPage));
  }

  Gigs page(DiaryPage.Address address, SiloTime time) {
    Extent extent = extent(address.owner(), address.id(), time);
    Page page = extent.page(address.tense(), address.page());
    return new Gigs(billedFor(address.owner(), rows(extent, address.tense(), page)), page);
  }

  /** Returns the concerts of these ids, in their order. */
  public List<Gig> gigs(List<Long> ids) {
    List<Gig> gigs =
        InList.query(jdbc, COLUMNS + "concert c" + VENUE + " where c.id in (%s)", ids, GIG);
    return billed(
        gigs.stream().sorted(Comparator.comparingInt(gig -> ids.indexOf(gig.id()))).toList());
  }

  private Extent extent(Owner owner, long id, SiloTime time) {
    LocalDate today = time.today();
    return jdbc.sql(
            "select count(*), sum(c.date >= ?), min(case when c.date >= ? then c.date end) from "
                + owner.tables
                + " where "
                + owner.anchor)
        .params(today, today, id)
        .query((row, n) -> {
          Tense.changesAfter(row.getObject(3, LocalDate.class), time);
          return new Extent(owner, id, today, row.getLong(2), row.getLong(1) - row.getLong(2));
        })
        .single();
  }

  private List<Gig> rows(Extent extent, Tense tense, Page page) {
    if (page.total() == 0) {
      return List.of();
    }
    return jdbc.sql(
            COLUMNS
                + extent.owner.tables
                + VENUE
                + " where "
                + extent.owner.anchor
                + " and "
                + tense.sql
                + " limit ? offset ?")
        .params(extent.id, extent.today, page.size(), page.offset())
        .query(GIG)
        .list();
  }

  /** An artist's lists leave out the bills, so that its page does not depend on other artists. */
  private List<Gig> billedFor(Owner owner, List<Gig> gigs) {
    return owner == Owner.ARTIST ? gigs : billed(gigs);
  }

  private List<Gig> billed(List<Gig> gigs) {
    Map<Long, List<String>> lineUps =
        InList.query(
                jdbc,
                """
                select p.concert_id, a.name from performance p join artist a on a.id = p.artist_id
                where p.concert_id in (%s) order by p.concert_id, p.billing, p.artist_id\
                """,
                gigs.stream().map(Gig::id).toList(),
                Named.ROW)
            .stream()
            .collect(
                Collectors.groupingBy(
                    Named::id, Collectors.mapping(Named::name, Collectors.toList())));
    return gigs.stream().map(gig -> gig.billed(lineUps.getOrDefault(gig.id(), List.of()))).toList();
  }

  private record Extent(Owner owner, long id, LocalDate today, long upcoming, long past) {
    Page page(Tense tense, int number) {
      return Page.of(number, PAGE_SIZE, tense == Tense.UPCOMING ? upcoming : past);
    }
  }
}
