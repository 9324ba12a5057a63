# shellcheck shell=bash
# The state folder: ports and passwords are chosen at the first start, and kept.

STATE=${SILOVATOR_HOME:-$ROOT/.local}
[ "${STATE:0:1}" = / ] || STATE=$PWD/$STATE

is_listening() {
  if [ -r /proc/net/tcp ]; then
    grep -Eqs "^ *[0-9]+: [0-9A-F]+:$(printf %04X "$1") [0-9A-F:]+ 0A " /proc/net/tcp /proc/net/tcp6
  else
    netstat -an -p tcp | grep -E "[.:]$1 .*LISTEN" >/dev/null
  fi
}

# require_free_port PORT NAME ADVICE
require_free_port() {
  ! is_listening "$1" || die "Cannot start $2: another program listens on port $1. ${3:-Stop it, or change the port in $STATE/settings.}"
}

random_hex() { od -An -N"$1" -tx1 /dev/urandom | tr -d ' \n'; }

# Outgoing connections take ports from 32768 up, and could take a stopped server's.
choose_ports() {
  local name port taken
  taken=" $([ ! -f "$STATE/settings" ] || sed -n 's/^.*_PORT=//p' "$STATE/settings" | tr '\n' ' ')"
  for name in "$@"; do
    while
      port=$((12000 + 0x$(random_hex 2) % 20000))
      is_listening $port || [[ $taken == *" $port "* ]]
    do :; done
    taken="$taken$port "
    echo "$name=$port"
  done
}

choose_engine() {
  if conda_tool >/dev/null; then
    echo conda
  elif has docker && docker info >/dev/null 2>&1; then
    echo docker
  else
    die "MySQL, MongoDB and RabbitMQ need either micromamba (or mamba, or conda) on the PATH, or a running Docker engine. Install one of them, then try again."
  fi
}

create_state() {
  local chosen name version=${MYSQL_VERSION:-$MYSQL_DEFAULT_VERSION}
  [ ! -f "$STATE/settings" ] || return 0
  [[ $version =~ ^(9\.6|8\.4)$ ]] || die "MYSQL_VERSION is $version; use 9.6 or 8.4."
  chosen=$(choose_engine)
  mkdir -p "$STATE/run" "$STATE/logs" "$STATE/data" "$STATE/config"
  for name in MYSQL_ROOT_PASSWORD MYSQL_PASSWORD MONGODB_PASSWORD RABBITMQ_PASSWORD ADMIN_TOKEN; do
    echo "$name=$(random_hex 16)"
  done >"$STATE/secrets"
  {
    echo "ENGINE=$chosen"
    echo "INSTANCE=$(random_hex 4)"
    echo "MYSQL_DATA_VERSION=$version"
    choose_ports MYSQL_PORT MYSQL_8_4_PORT MYSQL_8_0_PORT MONGODB_PORT RABBITMQ_PORT ERLANG_PORT EPMD_PORT
  } >"$STATE/settings.new"
  mv "$STATE/settings.new" "$STATE/settings"
}

# add_missing_port NAME: appends a port for a server that the settings file does not list.
add_missing_port() {
  local setting
  ! grep -q "^$1=" "$STATE/settings" || return 0
  setting=$(choose_ports "$1")
  printf '\n%s\n' "$setting" >>"$STATE/settings"
}

# Fails if nothing was ever started in this folder.
load_state() {
  [ -f "$STATE/settings" ] || return 1
  # shellcheck source=/dev/null
  . "$STATE/settings" && . "$STATE/secrets"
}

prepare_state() {
  umask 077
  mkdir -p "$STATE"
  [ -f "$STATE/settings" ] || locked "$STATE/lock" create_state
  grep -q ^MYSQL_8_0_PORT= "$STATE/settings" || locked "$STATE/lock" add_missing_port MYSQL_8_0_PORT
  load_state
}
