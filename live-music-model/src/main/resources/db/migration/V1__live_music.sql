-- Search must find "The Who". A full-text index keeps the setting that it was made with.
set session innodb_ft_enable_stopword = off;

create table artist (
  id          bigint       not null auto_increment primary key,
  name        varchar(255) not null,
  songkick_id bigint,
  key artist_name (name),
  fulltext key artist_words (name)
) default charset utf8mb4 collate utf8mb4_0900_ai_ci;

create table venue (
  id   bigint       not null auto_increment primary key,
  name varchar(255) not null,
  city varchar(255) not null default '',
  key venue_name (name),
  fulltext key venue_words (name, city)
) default charset utf8mb4 collate utf8mb4_0900_ai_ci;

create table concert (
  id          bigint       not null auto_increment primary key,
  venue_id    bigint       not null,
  date        date         not null,
  cancelled   boolean      not null default false,
  title       varchar(255) not null default '',
  songkick_id bigint,
  key concert_venue_date (venue_id, date),
  key concert_date (date),
  constraint concert_venue foreign key (venue_id) references venue (id)
) default charset utf8mb4 collate utf8mb4_0900_ai_ci;

create table performance (
  concert_id bigint not null,
  artist_id  bigint not null,
  billing    int    not null default 0 comment 'The place on the bill; the lowest is the headliner',
  primary key (concert_id, artist_id),
  key performance_by_artist (artist_id, concert_id),
  constraint performance_concert foreign key (concert_id) references concert (id) on delete cascade,
  constraint performance_artist foreign key (artist_id) references artist (id) on delete cascade
);

create table user_account (
  id            bigint       not null auto_increment primary key,
  username      varchar(64)  not null,
  name          varchar(255) not null,
  role          varchar(16)  not null default 'USER',
  password_hash varchar(255) comment 'Null: this user cannot sign in',
  unique key user_username (username),
  key user_name (name),
  constraint user_role check (cast(role as binary) in ('USER', 'EDITOR', 'ADMIN'))
) default charset utf8mb4 collate utf8mb4_0900_ai_ci;

create table attendance (
  user_id    bigint not null,
  concert_id bigint not null,
  primary key (concert_id, user_id),
  key attendance_by_user (user_id, concert_id),
  constraint attendance_concert foreign key (concert_id) references concert (id) on delete cascade,
  constraint attendance_user foreign key (user_id) references user_account (id) on delete cascade
);

create table review (
  id         bigint        not null auto_increment primary key,
  concert_id bigint        not null,
  user_id    bigint        not null,
  body       varchar(5000) not null,
  words      int as (char_length(regexp_replace(regexp_replace(body, '\\S+', 'w'), '\\s+', ''))) stored,
  unique key review_once (concert_id, user_id),
  key review_by_user (user_id),
  -- The site's word count is summed from this index, without reading the texts.
  key review_words (words),
  constraint review_concert foreign key (concert_id) references concert (id) on delete cascade,
  constraint review_user foreign key (user_id) references user_account (id) on delete cascade
) default charset utf8mb4 collate utf8mb4_0900_ai_ci;

create table api_token (
  id      bigint      not null auto_increment primary key,
  user_id bigint      not null,
  label   varchar(80) not null,
  sha256  binary(32)  not null,
  created date        not null default (utc_date()),
  unique key api_token_sha256 (sha256),
  constraint api_token_user foreign key (user_id) references user_account (id) on delete cascade
) default charset utf8mb4 collate utf8mb4_0900_ai_ci;

create table invitation (
  user_id bigint     not null primary key,
  sha256  binary(32) not null,
  expires datetime   not null comment 'UTC',
  unique key invitation_sha256 (sha256),
  constraint invitation_user foreign key (user_id) references user_account (id) on delete cascade
);

-- Names are not unique, so whoever finds or creates by name locks this table's one row first.
create table naming_lock (
  id tinyint not null primary key
);
insert into naming_lock (id) values (1);
