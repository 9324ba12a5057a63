create table if not exists author (
  id   bigint       primary key,
  name varchar(200) not null
);

create table if not exists book (
  id        bigint       primary key,
  author_id bigint       not null,
  title     varchar(200) not null,
  foreign key (author_id) references author (id)
);
