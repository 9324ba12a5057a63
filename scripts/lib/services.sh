# shellcheck shell=bash
# The app and the worker. Each runs a copy of its jar, so that a build never changes one in use.

BRIEF_JVM=(-XX:TieredStopAtLevel=1 -XX:+UseSerialGC)

running_jar() { echo "$STATE/jars/$1.jar"; }

# The same with its libraries beside it, from which a JVM starts sooner.
unpacked_jar() { echo "$STATE/jars/$1/$1.jar"; }

# The port that the service last ran on.
current_port() {
  cat "$STATE/config/$1.port" 2>/dev/null || if [ "$1" = app ]; then echo 8080; else echo 8081; fi
}

port_variable() { if [ "$1" = app ]; then echo APP_PORT; else echo WORKER_PORT; fi; }

wanted_port() {
  local variable port
  variable=$(port_variable "$1")
  port=${!variable:-$(current_port "$1")}
  if ! [[ $port =~ ^[1-9][0-9]{0,4}$ ]] || [ "$port" -gt 65535 ]; then
    die "$variable is $port; use a number from 1 to 65535."
  fi
  echo "$port"
}

url_of() { echo "http://127.0.0.1:$(current_port "$1")"; }

mongodb_uri() { echo "mongodb://silovator:$MONGODB_PASSWORD@127.0.0.1:$MONGODB_PORT/silovator?authSource=admin"; }

amqp_uri() { echo "amqp://silovator:$RABBITMQ_PASSWORD@127.0.0.1:$RABBITMQ_PORT"; }

export_settings() {
  # TLS would only slow a connection that never leaves this machine.
  SPRING_DATASOURCE_URL="jdbc:mysql://127.0.0.1:$MYSQL_PORT/silovator?sslMode=DISABLED&allowPublicKeyRetrieval=true"
  SPRING_DATASOURCE_USERNAME=silovator
  SPRING_DATASOURCE_PASSWORD=$MYSQL_PASSWORD
  SPRING_MONGODB_URI=$(mongodb_uri)
  SPRING_RABBITMQ_ADDRESSES=$(amqp_uri)
  APP_URL=$(url_of app)
  WORKER_URL=$(url_of worker)
  export SPRING_DATASOURCE_URL SPRING_DATASOURCE_USERNAME SPRING_DATASOURCE_PASSWORD \
    SPRING_MONGODB_URI SPRING_RABBITMQ_ADDRESSES APP_URL WORKER_URL ADMIN_TOKEN
}

service_stop() { locked "$STATE/run/$1.lock" halt "$1" "$2"; }

# Replaces the service's jar with the built one, stopping the service, if they differ.
service_update() {
  local next=$STATE/jars/$1.new
  [ ! -f "$(unpacked_jar "$1")" ] || ! cmp -s "$(built_jar "$1")" "$(running_jar "$1")" || return 0
  rm -rf "$next"
  mkdir -p "$next"
  cp "$(built_jar "$1")" "$next/$1.jar"
  "$JAVA" "${BRIEF_JVM[@]}" -Djarmode=tools -jar "$next/$1.jar" extract --destination "$next/$1" >&2
  service_stop "$1" TERM
  # A new app may bring migrations.
  [ "$1" != app ] || rm -f "$STATE/jars/migrated"
  rm -rf "${STATE:?}/jars/$1"
  mv "$next/$1" "$next/$1.jar" "$STATE/jars/"
  rmdir "$next"
}

# Starts the service, or restarts it if it has been given another port or other JVM flags.
service_launch() {
  local port options
  port=$(wanted_port "$1")
  if is_running "$1" && [ "$port" = "$(current_port "$1")" ]; then
    [ "${JAVA_OPTS+given}" ] || return 0
    [ "$JAVA_OPTS" != "$(cat "$STATE/config/$1.options")" ] || return 0
  fi
  [ "$port" != "$(current_port "$1")" ] || halt "$1" TERM
  require_free_port "$port" "the $1" "Stop it, or set $(port_variable "$1")."
  halt "$1" TERM
  say "Starting the $1"
  echo "$port" >"$STATE/config/$1.port"
  echo "${JAVA_OPTS:-}" >"$STATE/config/$1.options"
  read -r -a options <<<"-Xmx512m -XX:+ExitOnOutOfMemoryError ${JAVA_OPTS:-}"
  export_settings
  export SERVER_ADDRESS=127.0.0.1 SERVER_PORT=$port
  spawn "$1" "$JAVA" "${options[@]}" -jar "$(unpacked_jar "$1")"
}

# service_start NAME [STATUS]: returns once its health check answers with a status like the pattern.
service_start() {
  locked "$STATE/run/$1.lock" service_launch "$1"
  await "$1" "$ROOT/docker/healthy" "$(current_port "$1")" "${2:-200}"
}

# local_cli SERVICE ARGUMENT...: becomes the jar's command line, in the caller's directory.
local_cli() {
  local jar
  jar=$(unpacked_jar "$1")
  require_java
  [ -f "$jar" ] || die "The $1 has not been built. Run ./silovator up."
  export_settings
  # A JVM passes over an archive that is missing, or that another JVM made.
  exec "$JAVA" "${BRIEF_JVM[@]}" -Xlog:disable -XX:SharedArchiveFile="$jar.jsa" -jar "$jar" "${@:2}"
}

# Keeps the classes that a command of the worker loads, so that the next starts sooner.
archive_cli_classes() (
  jar=$(unpacked_jar worker)
  [ ! -f "$jar.jsa" ] || exit 0
  export_settings
  "$JAVA" "${BRIEF_JVM[@]}" -XX:ArchiveClassesAtExit="$jar.new" -jar "$jar" status >/dev/null 2>&1 || true
  [ ! -f "$jar.new" ] || mv "$jar.new" "$jar.jsa"
)
