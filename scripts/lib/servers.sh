# shellcheck shell=bash
# The life of a server, whichever engine (conda or docker) runs it.

# Only tests start mysql-8.4 and mysql-8.0.
SERVERS="mysql mysql-8.4 mysql-8.0 mongodb rabbitmq"

version_of() {
  case $1 in
    mysql) echo "$MYSQL_DATA_VERSION" ;;
    mysql-*) echo "${1#mysql-}" ;;
    mongodb) echo "$MONGODB_VERSION" ;;
    rabbitmq) echo "$RABBITMQ_VERSION" ;;
  esac
}

port_of() {
  case $1 in
    mysql) echo "$MYSQL_PORT" ;;
    mysql-8.4) echo "$MYSQL_8_4_PORT" ;;
    mysql-8.0) echo "$MYSQL_8_0_PORT" ;;
    mongodb) echo "$MONGODB_PORT" ;;
    rabbitmq) echo "$RABBITMQ_PORT" ;;
  esac
}

# Prints a server's flags as words; MYSQL_FLAGS and MONGODB_FLAGS replace the defaults.
flags_of() {
  case $1 in
    mysql*) echo "${MYSQL_FLAGS:-$(tr '\n' ' ' <"$ROOT/scripts/mysql.flags")}" ;;
    mongodb) echo "${MONGODB_FLAGS:---wiredTigerCacheSizeGB=1}" ;;
  esac
}

# on_server ACTION SERVER ARGUMENT...
on_server() {
  [[ " $SERVERS " == *" $2 "* ]] || die "There is no server called '$2'."
  locked "$STATE/run/$2.lock" "${ENGINE}_$1" "${@:2}"
}

# Returns once the server accepts clients. Does nothing to one that already does.
server_start() { on_server start "$1"; }

# server_stop SERVER SIGNAL
server_stop() { on_server stop "$1" "$2"; }

server_delete() {
  server_stop "$1" KILL
  on_server delete "$1"
}
