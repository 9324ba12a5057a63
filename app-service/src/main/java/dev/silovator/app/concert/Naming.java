package dev.silovator.app.concert;

import static java.util.Collections.nCopies;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.support.GeneratedKeyHolder;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Finds artists and venues by name, as MySQL compares names, and creates those that are missing.
 * One instance serves one transaction.
 */
public final class Naming {
  /** An artist as a file or a form names them. */
  public record ArtistName(String name, @Nullable Long songkickId) {}

  /** The row that answers to a name, if there is one, and whether it has a Songkick id yet. */
  private record Match(ArtistName wanted, @Nullable Long id, boolean hasSongkickId) {}

  private record VenueName(String name, String city) {}

  private final JdbcClient jdbc;
  private final Map<ArtistName, Long> artists = new HashMap<>();
  private final Map<VenueName, Long> venues = new HashMap<>();
  private int newArtists;
  private int newVenues;

  private Naming(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  /**
   * Waits until no other transaction is creating by name. Call it before the transaction's first
   * read, so that its snapshot includes what the one before it created.
   */
  public static Naming lock(JdbcClient jdbc) {
    if (!TransactionSynchronizationManager.isActualTransactionActive()) {
      throw new IllegalStateException("Naming needs a transaction, to hold its lock");
    }
    jdbc.sql("insert into naming_lock (id) values (1) on duplicate key update id = id").update();
    return new Naming(jdbc);
  }

  /** Returns the artist of that name. */
  long artist(String name) {
    return artists(List.of(new ArtistName(name, null))).get(0);
  }

  /**
   * Returns the artists of these names, in their order. Namesakes with different Songkick ids are
   * kept apart.
   */
  public List<Long> artists(List<ArtistName> names) {
    List<ArtistName> unknown = names.stream().filter(name -> !artists.containsKey(name)).toList();
    if (!unknown.isEmpty()) {
      findOrCreate(unknown);
    }
    // What is left are namesakes, each of whom must see the row made for the one before.
    for (ArtistName name : unknown) {
      if (!artists.containsKey(name)) {
        findOrCreate(List.of(name));
      }
    }
    return names.stream().map(name -> requireNonNull(artists.get(name))).toList();
  }

  /** Returns the venue of that name in that city, where "Leeds" is also "Leeds, UK". */
  public long venue(String name, String city) {
    return venues.computeIfAbsent(new VenueName(name, city), this::findOrCreate);
  }

  public int newArtists() {
    return newArtists;
  }

  public int newVenues() {
    return newVenues;
  }

  /** Runs an insert and returns the new row's id. */
  public long insert(String sql, @Nullable Object... values) {
    GeneratedKeyHolder key = new GeneratedKeyHolder();
    jdbc.sql(sql).params(Arrays.asList(values)).update(key);
    return requireNonNull(key.getKey()).longValue();
  }

  /** Settles the first artist of each name. */
  private void findOrCreate(List<ArtistName> names) {
    List<ArtistName> missing = new ArrayList<>();
    for (Match match : match(names)) {
      Long id = match.id();
      Long songkickId = match.wanted().songkickId();
      if (id == null) {
        missing.add(match.wanted());
        continue;
      }
      artists.put(match.wanted(), id);
      if (songkickId != null && !match.hasSongkickId()) {
        jdbc.sql("update artist set songkick_id = ? where id = ? and songkick_id is null")
            .params(songkickId, id)
            .update();
      }
    }
    if (!missing.isEmpty()) {
      create(missing);
    }
  }

  private List<Match> match(List<ArtistName> names) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int place = 0; place < names.size(); place++) {
      values.addAll(Arrays.asList(place, names.get(place).name(), names.get(place).songkickId()));
    }
    String rows =
        String.join(", ", nCopies(names.size(), "row(?, ? collate utf8mb4_0900_ai_ci, ?)"));
    return jdbc.sql(
            """
            select w.place, found.id, found.songkick_id is not null
            from (select *, row_number() over (partition by name order by place) as turn
                  from (values %s) as names (place, name, songkick_id)) as w
              left join lateral (
                select a.id, a.songkick_id from artist a
                where a.name = w.name and coalesce(a.songkick_id = w.songkick_id, true)
                order by coalesce(a.songkick_id = w.songkick_id, false) desc, a.id limit 1
              ) as found on true
            where w.turn = 1 order by w.place\
            """
                .formatted(rows))
        .params(values)
        .query((row, n) ->
            new Match(names.get(row.getInt(1)), row.getObject(2, Long.class), row.getBoolean(3)))
        .list();
  }

  private void create(List<ArtistName> names) {
    GeneratedKeyHolder keys = new GeneratedKeyHolder();
    jdbc.sql("insert into artist (name, songkick_id) values :rows")
        .param(
            "rows",
            names.stream().map(name -> new Object[] {name.name(), name.songkickId()}).toList())
        .update(keys);
    for (int i = 0; i < names.size(); i++) {
      Number id = (Number) keys.getKeyList().get(i).values().iterator().next();
      artists.put(names.get(i), id.longValue());
    }
    newArtists += names.size();
  }

  private long findOrCreate(VenueName venue) {
    return jdbc.sql(
            """
            select id from venue
            where name = :name and (city = :city
              or substring_index(city, ',', 1) = :city or city = substring_index(:city, ',', 1))
            order by city = :city desc, id limit 1\
            """)
        .param("name", venue.name())
        .param("city", venue.city())
        .query(Long.class)
        .optional()
        .orElseGet(() -> {
          newVenues++;
          return insert("insert into venue (name, city) values (?, ?)", venue.name(), venue.city());
        });
  }
}
