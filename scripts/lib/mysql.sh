# shellcheck shell=bash
# MySQL as a plain process.

# Run at every start, before any client is let in, and kept out of the binary log.
mysql_accounts() {
  cat <<SQL
SET sql_log_bin = 0;
ALTER USER root@localhost IDENTIFIED BY '$MYSQL_ROOT_PASSWORD';
CREATE DATABASE IF NOT EXISTS silovator;
CREATE USER IF NOT EXISTS silovator IDENTIFIED BY '$MYSQL_PASSWORD';
GRANT ALL ON silovator.* TO silovator;
GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO silovator;
SQL
}

mysql_launch() {
  local data=$STATE/data/$1 mysqld flags
  mysqld=("$(prefix_of "$1")/bin/mysqld" --no-defaults)
  [ "$(id -u)" != 0 ] || mysqld+=(--user=root)
  if [ ! -d "$data" ]; then
    # Made aside, so that an interrupted first start leaves no half-made database.
    rm -rf "$data.new"
    "${mysqld[@]}" --initialize-insecure --datadir="$data.new" --innodb-doublewrite=OFF \
      >>"$(log_of "$1")" 2>&1 || die_with_log "$1" "Could not create MySQL's data folder."
    mv "$data.new" "$data"
  fi
  mysql_accounts >"$STATE/config/$1.sql"
  printf '[client]\nhost=127.0.0.1\nport=%s\nuser=silovator\npassword=%s\n' \
    "$(port_of "$1")" "$MYSQL_PASSWORD" >"$STATE/config/$1-client.cnf"
  read -r -a flags <<<"$(flags_of "$1")"
  # No Unix socket: its path may have only about 100 bytes, and a state folder can be deeper.
  spawn "$1" "${mysqld[@]}" "${flags[@]}" --datadir="$data" --init-file="$STATE/config/$1.sql" \
    --bind-address=127.0.0.1 --port="$(port_of "$1")" --socket= --mysqlx=OFF
}

# The 8.0 client has no --no-login-paths; the variable has the same effect in every version.
mysql_client() {
  MYSQL_TEST_LOGIN_FILE=/dev/null "$(prefix_of "$1")/bin/mysql" --defaults-file="$STATE/config/$1-client.cnf" \
    --default-character-set=utf8mb4 --database=silovator "${@:2}"
}

mysql_await() { await "$1" mysql_client "$1" --connect-timeout=5 --execute='SELECT 1'; }

conda_sql() { mysql_client mysql "$@"; }
