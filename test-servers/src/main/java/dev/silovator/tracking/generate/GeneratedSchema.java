package dev.silovator.tracking.generate;

import java.util.List;

/**
 * The tables that generated queries and writes use. They have every foreign-key action, a text key,
 * a composite key, a table with no key, a generated column, partitions, a non-ASCII column name and
 * views.
 */
public final class GeneratedSchema {
  /** Numeric keys run from 1 to this. */
  public static final int KEYS = 5;

  static final List<Relation> TABLES =
      List.of(
          Relation.of("country", "code:TEXT! zone:SMALL"),
          Relation.of("venue", "id:VENUE! city:TEXT! capacity:SMALL"),
          Relation.of("artist", "id:ARTIST! mentor_id:ARTIST! name:TEXT! fee:SMALL"),
          Relation.of("user_account", "id:USER! code:TEXT! token:BYTES! age:SMALL"),
          Relation.of("concert", "id:CONCERT! venue_id:VENUE! day:DAY! price:SMALL band:SMALL"),
          Relation.of("performance", "concert_id:CONCERT! artist_id:ARTIST! billing:SMALL"),
          Relation.of("attendance", "user_id:USER! concert_id:CONCERT! rating:SMALL!"),
          Relation.of("Review", "id:SMALL! concert_id:CONCERT! artist_id:ARTIST! stars:SMALL"),
          Relation.of("ticket", "concert_id:CONCERT! İl:SMALL! mark:TEXT! zone:SMALL"));

  static final List<Relation> VIEWS =
      List.of(
          Relation.of("gig", "concert_id:CONCERT! artist_id:ARTIST! venue_id:VENUE! crowd:SMALL"),
          Relation.of("unreviewed", "concert_id:CONCERT! artist_id:ARTIST!"),
          Relation.of("workload", "artist_id:ARTIST! gigs:SMALL"),
          Relation.of("liked", "concert_id:CONCERT! İl:SMALL!"),
          Relation.of("ticket partition (p0)", "concert_id:CONCERT! İl:SMALL! mark:TEXT!"));

  private static final String DDL =
      """
      create table country (code varchar(12) primary key, zone int);
      create table venue (id int primary key, city varchar(12), capacity int, key (city));
      create table artist (id bigint unsigned primary key, mentor_id bigint unsigned, name varchar(12), fee int,
        key (name), foreign key (mentor_id) references artist (id) on delete set null);
      create table user_account (id bigint primary key, code varchar(12), token binary(2), age int, key (token),
        foreign key (code) references country (code) on delete set null on update cascade);
      create table concert (id bigint primary key, venue_id int, day date, price int,
        band int as (price div 2 + 1), key (day),
        foreign key (venue_id) references venue (id) on delete set null on update set null);
      create table performance (concert_id bigint, artist_id bigint unsigned, billing int,
        primary key (concert_id, artist_id),
        foreign key (concert_id) references concert (id) on delete cascade on update cascade,
        foreign key (artist_id) references artist (id) on delete cascade);
      create table attendance (user_id bigint, concert_id bigint, rating int, key (rating),
        foreign key (user_id) references user_account (id) on delete cascade on update cascade,
        foreign key (concert_id) references concert (id) on delete cascade on update cascade);
      create table Review (id int primary key, concert_id bigint, artist_id bigint unsigned, stars int,
        foreign key (concert_id, artist_id) references performance (concert_id, artist_id)
          on delete cascade on update cascade);
      create table ticket (concert_id bigint, İl int, mark varchar(12) collate utf8mb4_bin, zone int,
        key (concert_id), key (İl), key (mark)) partition by hash (zone) partitions 2;
      create view liked as select concert_id, İl from ticket where mark in ('fen', '👍');
      create view gig as select p.concert_id, p.artist_id, c.venue_id,
          (select count(*) from attendance a where a.concert_id = c.id) crowd
        from performance p join concert c on c.id = p.concert_id where c.price <> 3;
      create view unreviewed as select concert_id, artist_id from performance p
        where not exists (select 1 from Review r where r.concert_id = p.concert_id and r.artist_id = p.artist_id);
      create view workload (artist_id, gigs) as select artist_id, count(*) from gig group by artist_id\
      """;

  private GeneratedSchema() {}

  /** Returns the statements that create it, in order. */
  public static List<String> ddl() {
    return List.of(DDL.split(";\n", -1));
  }
}
