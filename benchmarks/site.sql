-- Added once to the seeded site: the users who make the benchmarks' writes, and the busiest artists.
insert into user_account (username, name)
select concat('bench.', id), concat('Bench ', id) from artist order by id limit 100;

create table bench_busiest (artist_id bigint primary key, place bigint not null);
insert into bench_busiest
select artist_id, place from (
  select p.artist_id, row_number() over (order by count(*) desc, p.artist_id) as place
  from performance p join attendance a on a.concert_id = p.concert_id
  group by p.artist_id) ranked
where place <= @busiest;

analyze table artist, concert, performance, attendance, user_account, venue;
