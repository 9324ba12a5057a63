-- The first @artists artists that are not among the busiest, with all that their fan counts read.
create table artist (
  id   bigint       not null primary key,
  name varchar(255) not null
);

create table concert (
  id bigint not null primary key
);

create table performance (
  concert_id bigint not null,
  artist_id  bigint not null,
  primary key (concert_id, artist_id),
  key (artist_id, concert_id),
  foreign key (concert_id) references concert (id),
  foreign key (artist_id) references artist (id)
);

-- The benchmarks' own rows have negative user ids.
create table attendance (
  id         bigint not null auto_increment primary key,
  concert_id bigint not null,
  user_id    bigint not null,
  unique key (concert_id, user_id),
  key (user_id),
  foreign key (concert_id) references concert (id)
);

insert into artist
select id, name from (
  select id, name, row_number() over (order by id) as place
  from silovator.artist where id not in (select artist_id from silovator.bench_busiest)) quiet
where place <= @artists;

insert into concert
select distinct p.concert_id from artist a join silovator.performance p on p.artist_id = a.id;

insert into performance
select p.concert_id, p.artist_id from artist a join silovator.performance p on p.artist_id = a.id;

insert into attendance (concert_id, user_id)
select a.concert_id, a.user_id from concert c join silovator.attendance a on a.concert_id = c.id;

analyze table artist, concert, performance, attendance;
