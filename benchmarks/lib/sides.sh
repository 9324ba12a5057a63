# shellcheck shell=bash
# shellcheck disable=SC2086 # lists of names are split into words
# What runs during each benchmark. One side's processes are stopped while the other's are measured.

start_our_service() { JAVA_OPTS=$BENCH_JVM_OPTS service_start "$1"; }

await_documents() {
  (local_cli worker status --wait 7200) >"$(log_of status)" 2>&1 ||
    die_with_log status "The documents did not become current."
}

measure_site() {
  local reads routes route
  wanted read-hot read-store read-batch http-json http-page heavy-page >/dev/null || return 0
  undo_site_writes
  in_parallel start_our_service app worker
  say "Waiting for the site's documents; the first time, all of them are built"
  await_documents
  export_settings
  export BENCH_SCRIPT=$ROOT/benchmarks/keys.lua
  if needs_redis; then start_redis; fi

  if reads=$(wanted read-hot read-store read-batch); then harness read.Reads $reads; fi
  if wanted heavy-page >/dev/null; then harness http.HeavyPage "$APP_URL"; fi
  routes=$(wanted http-json http-page) || true
  # Each route gets a new app, which holds nothing in memory for another.
  for route in $routes; do
    terminate app
    start_our_service app
    await_documents
    harness http.Traffic ours "$APP_URL" "$route"
    undo_site_writes
  done
  in_parallel terminate app worker
  if [ -z "$BENCH_ONLY" ]; then
    for route in $routes; do measure_cached_site "$route"; done
  fi
  halt redis TERM
}

measure_cached_site() {
  say "Starting the site on Redis"
  halt redis TERM
  start_redis
  # Spring Boot would otherwise time each Redis command, which our MongoDB client is spared.
  start_extended cached-site app "$PEER_PORT" "-Dsilo.enabled=false -Dmanagement.observations.enable.lettuce=false" \
    "$(jars_beyond_app)" cache.CachedSite
  fill_redis_once "http://127.0.0.1:$PEER_PORT"
  harness http.Traffic peer "http://127.0.0.1:$PEER_PORT" "$1"
  undo_site_writes
  halt cached-site TERM
}

measure_our_pipeline() (
  use_copy fans_ours
  say "Starting a worker for the fan counts"
  start_extended fans-worker worker "$WORKER_PORT" "$BENCH_JVM_OPTS" "$HARNESS/harness.jar" fans.FanModel
  WORKER_URL=http://127.0.0.1:$WORKER_PORT our_harness fans.SiloPipeline "$@"
  halt fans-worker TERM
)

measure_search() (
  use_copy fans_peer
  say "Starting Hibernate Search"
  rm -rf "$STATE/data/lucene"
  BENCH_INDEX=$STATE/data/lucene run_class "$SEARCH" search.jar "" search.SearchPipeline "$@"
)

measure_pipelines() {
  local names
  names=$(wanted lag-p50 lag-p99 drain rebuild) || return 0
  measure_our_pipeline $names
  if [ -z "$BENCH_ONLY" ]; then measure_search $names; fi
}

measure_write() (
  wanted write >/dev/null || exit 0
  use_copy fans_write
  our_harness fans.Writes
)
