# shellcheck shell=bash
# The seeded database, its copies, and the Redis cache of it. All are kept between runs.

# The busiest artists, whom no benchmark writes to: 1,000 of 50,000.
busiest() { echo $((BENCH_ARTISTS / 50)); }

data_wanted() {
  echo "$BENCH_ARTISTS $(cat "$ROOT"/live-music-model/src/main/resources/db/migration/* "$ROOT"/benchmarks/*.sql | cksum)"
}

is_marked() { [ "$(cat "$STATE/config/$1" 2>/dev/null)" = "$2" ]; }

discard_other_data() {
  local server
  ! is_marked seeded "$(data_wanted)" || return 0
  for server in mysql mongodb rabbitmq; do server_delete $server; done
  rm -rf "$STATE/data/redis" "$STATE"/config/{seeded,cached,copy-*}
}

# As root, and unseen by any pipeline.
unlogged_sql() {
  "${ENGINE}_sql" --user=root --password="$MYSQL_ROOT_PASSWORD" --init-command='SET sql_log_bin = 0' "$@" \
    >>"$(log_of sql)" 2>&1 || die_with_log sql "A statement failed."
}

seed_once() {
  if ! is_marked seeded "$(data_wanted)"; then
    # Migrated with silos off, so that the pipeline starts after the seed and does not read it.
    JAVA_OPTS=-Dsilo.enabled=false service_start app
    service_stop app TERM
    (local_cli app seed --artists "$BENCH_ARTISTS") >&2
    unlogged_sql --execute="SET @busiest = $(busiest); $(cat "$ROOT/benchmarks/site.sql")"
    data_wanted >"$STATE/config/seeded"
  fi
  # A publisher that connects makes MySQL read the current file from its start.
  unlogged_sql --execute='FLUSH BINARY LOGS'
}

undo_site_writes() {
  local_sql --execute="DELETE a FROM user_account u JOIN attendance a ON a.user_id = u.id WHERE u.username LIKE 'bench.%'"
}

# use_copy NAME: points the settings at a database of the quiet artists, as it was when first made.
use_copy() {
  if ! is_marked "copy-$1" made; then
    say "Copying the quiet artists into $1"
    unlogged_sql --execute="DROP DATABASE IF EXISTS $1; CREATE DATABASE $1; GRANT ALL ON $1.* TO silovator"
    unlogged_sql --database="$1" \
      --execute="SET @artists = $((BENCH_ARTISTS * 2 / 5)); $(cat "$ROOT/benchmarks/copy.sql")"
    echo made >"$STATE/config/copy-$1"
  fi
  unlogged_sql --execute="DELETE FROM $1.attendance WHERE user_id < 0"
  export_settings
  SPRING_DATASOURCE_URL=${SPRING_DATASOURCE_URL/\/silovator\?//$1?}
  SPRING_MONGODB_URI=${SPRING_MONGODB_URI/\/silovator\?//$1?}
  export SILO_NAME=$1 SPRING_AUTOCONFIGURE_EXCLUDE=dev.silovator.music.LiveMusicAutoConfiguration
}

# The cached values hold for one day and one version of the code that makes them.
cache_wanted() {
  date -u +%F
  find "$ROOT/live-music-model/src/main" "$ROOT/benchmarks/harness/src/main/java/dev/silovator/bench/cache" \
    -type f -exec cat {} + | cksum
}

# Redis starts from its last saved snapshot, which no benchmark's write has touched.
start_redis() {
  is_marked cached "$(cache_wanted)" || rm -rf "$STATE/data/redis"
  mkdir -p "$STATE/data/redis"
  spawn redis "$REDIS" --bind 127.0.0.1 --port "$REDIS_PORT" --dir "$STATE/data/redis" --save ''
  await redis tell_redis PING
  export SPRING_DATA_REDIS_HOST=127.0.0.1 SPRING_DATA_REDIS_PORT=$REDIS_PORT
}

tell_redis() (
  exec 3<>"/dev/tcp/127.0.0.1/$REDIS_PORT"
  printf '%s\r\n' "$1" >&3
  read -r reply <&3
  [[ $reply == +* ]]
)

fill_redis_once() {
  ! is_marked cached "$(cache_wanted)" || return 0
  say "Filling Redis with every artist"
  harness http.Crawl "$1"
  tell_redis SAVE || die_with_log redis "Redis could not save its snapshot."
  cache_wanted >"$STATE/config/cached"
}
