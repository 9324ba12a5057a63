# shellcheck shell=bash
# The commands that act on the five local processes.

is_service() { [ "$1" = app ] || [ "$1" = worker ]; }

server_runs() { "${ENGINE}_is_running" "$1"; }

anything_runs() {
  is_running app || is_running worker || server_runs mysql || server_runs mongodb || server_runs rabbitmq
}

prepare_site() {
  prepare_state
  [ "${MYSQL_VERSION:-$MYSQL_DATA_VERSION}" = "$MYSQL_DATA_VERSION" ] ||
    die "MYSQL_VERSION is $MYSQL_VERSION, but $STATE holds the data of MySQL $MYSQL_DATA_VERSION. Set SILOVATOR_HOME to another folder."
}

start_server_or_build() { if [ "$1" = build ]; then build; else server_start "$1"; fi; }

is_migrated() {
  [ -f "$STATE/jars/migrated" ] &&
    "${ENGINE}_sql" --execute='SELECT 1 FROM flyway_schema_history' </dev/null >/dev/null 2>&1
}

# stack_up demo|empty
stack_up() {
  local app_port worker_port
  app_port=$(wanted_port app)
  worker_port=$(wanted_port worker)
  [ "$app_port" != "$worker_port" ] || die "APP_PORT and WORKER_PORT are both $app_port; they must differ."
  require_java
  prepare_site
  locked "$STATE/run/stack.lock" start_everything "$1"
  cat <<ADDRESSES

Site            $(url_of app)
Worker console  $(url_of worker)
Admin token     ./silovator env
ADDRESSES
}

start_everything() {
  anything_runs || say "Starting MySQL $MYSQL_DATA_VERSION, MongoDB $MONGODB_VERSION and RabbitMQ $RABBITMQ_VERSION"
  in_parallel start_server_or_build mysql mongodb rabbitmq build
  in_parallel service_update app worker
  if ! is_migrated; then
    service_start app
    touch "$STATE/jars/migrated"
  fi
  in_parallel service_start app worker
  if [ "$1" = demo ]; then
    (local_cli app demo) || die_with_log app "Could not load the demo."
  fi
  (local_cli worker status --wait 120) ||
    die_with_log worker "Everything runs, but the documents are not current; see ./silovator status."
  archive_cli_classes
}

terminate() { stop_one "$1" TERM; }

stack_down() {
  load_state || return 0
  # The services go first, so that they can drain.
  in_parallel terminate app worker
  # shellcheck disable=SC2086 # a list of words
  in_parallel terminate $SERVERS
}

start_one() {
  prepare_site
  if ! is_service "$1"; then
    server_start "$1"
    return
  fi
  require_java
  if [ ! -f "$(unpacked_jar "$1")" ]; then
    build
    service_update "$1"
  fi
  if server_runs mysql && server_runs mongodb && server_runs rabbitmq; then
    service_start "$1"
  else
    # With a server down, a service that works may still call itself unhealthy.
    service_start "$1" '[0-9]+'
  fi
}

# stop_one NAME SIGNAL
stop_one() {
  load_state || return 0
  if is_service "$1"; then service_stop "$1" "$2"; else server_stop "$1" "$2"; fi
}

print_export() { printf "export %s='%s'\n" "$1" "$2"; }

local_env() {
  print_export APP_URL "$(url_of app)"
  print_export WORKER_URL "$(url_of worker)"
  print_export ADMIN_TOKEN "$ADMIN_TOKEN"
  print_export MONGODB_URI "$(mongodb_uri)"
  print_export AMQP_URI "$(amqp_uri)"
}

local_sql() {
  server_runs mysql || die "MySQL is not running. Run ./silovator start mysql."
  "${ENGINE}_sql" "$@"
}

local_logs() { if is_service "$1"; then show_log "$@"; else "${ENGINE}_logs" "$@"; fi; }
