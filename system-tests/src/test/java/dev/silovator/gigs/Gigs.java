package dev.silovator.gigs;

import dev.silovator.RowChange;
import dev.silovator.SiloListener;
import dev.silovator.harness.Deployment;
import dev.silovator.harness.Gates;
import dev.silovator.servers.TestServers;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.support.GeneratedKeyHolder;
import org.springframework.jdbc.support.KeyHolder;

/** The application, its tables, and shorthand for filling them from outside it. */
@SpringBootConfiguration
@EnableAutoConfiguration
@Import(Pages.class)
public class Gigs {
  public static final String SCHEMA =
      """
      create table artist (id bigint auto_increment primary key, name varchar(200) not null,
        slug varchar(100) unique, listed boolean not null default true, notes longtext);
      create table venue (id bigint auto_increment primary key, name varchar(200) not null);
      create table fan (id bigint auto_increment primary key, name varchar(200) not null);
      create table concert (id bigint auto_increment primary key, venue_id bigint not null,
        date date not null default '2001-01-01', foreign key (venue_id) references venue (id));
      create table performance (concert_id bigint, artist_id bigint, primary key (concert_id, artist_id),
        foreign key (concert_id) references concert (id) on delete cascade,
        foreign key (artist_id) references artist (id) on delete cascade);
      create table attendance (concert_id bigint, fan_id bigint, primary key (concert_id, fan_id),
        foreign key (concert_id) references concert (id) on delete cascade,
        foreign key (fan_id) references fan (id) on delete cascade);
      """;

  public static Deployment deploy() {
    return new Deployment(Gigs.class, SCHEMA);
  }

  public static Deployment deploy(TestServers servers, String mysqlVersion) {
    return new Deployment(servers, mysqlVersion, Gigs.class, SCHEMA);
  }

  /** Inserts a row of artist, venue or fan, and returns its id. */
  public static long add(Deployment on, String table, String name) {
    return insert(on, "insert into " + table + " (name) values (?)", name);
  }

  public static long concert(Deployment on, long venue, long... artists) {
    long concert = insert(on, "insert into concert (venue_id) values (?)", venue);
    for (long artist : artists) {
      on.sql().update("insert into performance values (?, ?)", concert, artist);
    }
    return concert;
  }

  public static void attend(Deployment on, long concert, long fan) {
    on.sql().update("insert into attendance values (?, ?)", concert, fan);
  }

  public static void rename(Deployment on, long artist, String name) {
    on.sql().update("update artist set name = ? where id = ?", name, artist);
  }

  private static long insert(Deployment on, String sql, Object value) {
    KeyHolder keys = new GeneratedKeyHolder();
    JdbcClient.create(on.sql()).sql(sql).param(value).update(keys);
    return keys.getKey().longValue();
  }

  @Bean
  Gates gates() {
    return new Gates();
  }

  @Bean
  Heard heard() {
    return new Heard();
  }

  /** What the explicit listeners have been told. */
  public static final class Heard {
    public final List<RowChange<Long>> artists = new CopyOnWriteArrayList<>();
    public final List<Long> deletedVenues = new CopyOnWriteArrayList<>();

    @SiloListener(of = Artist.class)
    void artistChanged(RowChange<Long> change) {
      artists.add(change);
    }

    @SiloListener(of = Venue.class, on = RowChange.Kind.DELETE)
    void venueDeleted(RowChange<Long> change) {
      deletedVenues.add(change.id());
    }
  }
}
