# shellcheck shell=bash
# The same commands on the containers of docker-compose.yml. They need no JDK on the host.

compose() {
  if docker compose version >/dev/null 2>&1; then
    docker compose --project-directory "$ROOT" "$@"
  else
    docker-compose --project-directory "$ROOT" "$@"
  fi
}

compose_runs() { has docker && [ -n "$(compose ps --quiet --status running 2>/dev/null </dev/null)" ]; }

# Runs in a container of its own, so that doctor works while the worker is down. Files to import go
# there as an archive on standard input, since SELinux can make a bind mount unreadable.
compose_cli() {
  local service=$1 input_directory=/tmp/silovator-input-$$ arguments=() files=() argument previous="" file
  shift
  for argument in "$@"; do
    if [ "$1" = import ] && [ -n "$previous" ] && [ "$previous" != --user ] && [ -e "$argument" ]; then
      if [ -d "$argument" ]; then
        file=$(cd -- "$argument" && pwd)
      else
        file=$(cd -- "$(dirname -- "$argument")" && pwd)/$(basename -- "$argument")
      fi
      files+=(".$file")
      arguments+=("$input_directory$file")
    else
      arguments+=("$argument")
    fi
    previous=$argument
  done
  if [ ${#files[@]} = 0 ]; then
    compose run --rm --no-deps -T "$service" "${arguments[@]}"
  else
    # COPYFILE_DISABLE keeps the tar of macOS from adding metadata files.
    COPYFILE_DISABLE=1 tar -c -h -f - -C / "${files[@]}" |
      compose run --rm --no-deps -T --env "INPUT_DIRECTORY=$input_directory" "$service" "${arguments[@]}"
  fi
}

# MongoDB and RabbitMQ are not published, so they have no address on the host.
compose_env() {
  local app worker token
  app=$(compose port app 8080)
  worker=$(compose port worker 8081)
  token=$(compose exec -T app cat /secrets/admin-token </dev/null)
  print_export APP_URL "http://$app"
  print_export WORKER_URL "http://$worker"
  print_export ADMIN_TOKEN "$token"
}

compose_sql() {
  local enter=(exec)
  [ -t 0 ] || enter+=(-T)
  compose "${enter[@]}" mysql mysql --defaults-extra-file=/secrets/mysql-client.cnf \
    --default-character-set=utf8mb4 --database=silovator "$@"
}

compose_logs() { compose logs --tail=200 ${2:+--follow} "$1"; }
