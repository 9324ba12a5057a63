package dev.silovator.tracking;

import java.util.List;

/** A small model with a few rows, which a test can put back. */
final class Concerts {
  private static final String TABLES =
      """
      create table venue (id int primary key, name varchar(40), slug varchar(40) unique);
      create table artist (id int primary key, name varchar(40), mentor_id int, biography text, key (name), key (mentor_id));
      create table user_account (id int primary key, name varchar(40));
      create table concert (id int primary key, venue_id int, day date, cancelled boolean default false, notes text,
        key (day), key (cancelled), foreign key (venue_id) references venue (id) on delete set null);
      create table performance (concert_id int, artist_id int, primary key (concert_id, artist_id),
        foreign key (concert_id) references concert (id) on delete cascade,
        foreign key (artist_id) references artist (id) on delete cascade);
      create table attendance (id int primary key, user_id int, concert_id int,
        foreign key (user_id) references user_account (id) on delete cascade,
        foreign key (concert_id) references concert (id) on delete cascade);
      create view line_up as select c.id concert_id, c.venue_id, p.artist_id
        from concert c join performance p on p.concert_id = c.id where not c.cancelled;
      create view upcoming as select id from concert where day >= utc_date();
      create function crowd(c int) returns int reads sql data
        return (select count(*) from attendance where concert_id = c);
      create function is_past(d date) returns int no sql return d < curdate()\
      """;

  /** Concert 4 has no performance and no attendance. */
  static final List<String> ROWS =
      TrackedDatabase.script(
          """
          delete from concert;
          delete from artist;
          delete from user_account;
          delete from venue;
          insert into venue values (1, 'Astoria', 'astoria'), (2, 'Roundhouse', 'roundhouse');
          insert into artist (id, name, mentor_id) values (1, 'Echo', null), (2, 'Fen', 1), (3, 'Gale', null);
          insert into user_account values (1, 'Ann'), (2, 'Bob'), (3, 'Cy');
          insert into concert (id, venue_id, day) values
            (1, 1, '2020-01-01'), (2, 1, '2020-01-02'), (3, 2, '2020-01-03'), (4, 2, '2020-01-04');
          insert into performance values (1, 1), (2, 2), (3, 2), (3, 3);
          insert into attendance values (1, 1, 1), (2, 1, 2), (3, 2, 3)\
          """);

  private Concerts() {}

  static TrackedDatabase on(String version) {
    return new TrackedDatabase(version, TrackedDatabase.script(TABLES));
  }
}
