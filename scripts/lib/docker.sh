# shellcheck shell=bash
# Servers as containers, for a machine without conda. Each has a volume of the container's name.

container_of() { echo "silovator-$INSTANCE-$1"; }

docker_is_running() { [ "$(docker container inspect --format '{{.State.Running}}' "$(container_of "$1")" 2>/dev/null)" = true ]; }

inner_port() {
  case $1 in
    mysql*) echo 3306 ;;
    mongodb) echo 27017 ;;
    rabbitmq) echo 5672 ;;
  esac
}

# Passwords are passed by name, which keeps them off the command line.
docker_launch() (
  name=$(container_of "$1")
  version=$(version_of "$1")
  case $1 in
    mysql*)
      export MYSQL_ROOT_PASSWORD MYSQL_PASSWORD
      image=mysql
      options=(--volume "$name:/var/lib/mysql" --env MYSQL_ROOT_PASSWORD --env MYSQL_PASSWORD
        --env MYSQL_USER=silovator --env MYSQL_DATABASE=silovator)
      # The image of the LTS release upgrades the data of the innovation release before it.
      [ "$version" != "$MYSQL_DEFAULT_VERSION" ] || version=$MYSQL_IMAGE_VERSION
      ;;
    mongodb)
      export MONGO_INITDB_ROOT_PASSWORD=$MONGODB_PASSWORD
      image=mongo
      options=(--volume "$name:/data/db" --env MONGO_INITDB_ROOT_USERNAME=silovator --env MONGO_INITDB_ROOT_PASSWORD
        --env "GLIBC_TUNABLES=$MONGODB_TUNABLES")
      ;;
    rabbitmq)
      export RABBITMQ_DEFAULT_PASS=$RABBITMQ_PASSWORD
      image=rabbitmq
      options=(--volume "$name:/var/lib/rabbitmq" --env RABBITMQ_DEFAULT_USER=silovator --env RABBITMQ_DEFAULT_PASS)
      ;;
  esac
  read -r -a image_and_flags <<<"$image:$version $(flags_of "$1")"
  docker_remove "$1"
  docker run --detach --name "$name" --hostname "${1%%-*}" \
    --publish "127.0.0.1:$(port_of "$1"):$(inner_port "$1")" "${options[@]}" "${image_and_flags[@]}" >/dev/null
)

# While an image sets up its data, its server listens on loopback at most: so ask by host name.
docker_start() {
  local deadline
  docker_is_running "$1" || docker_launch "$1"
  deadline=$((SECONDS + 300))
  until docker exec "$(container_of "$1")" bash -c ": </dev/tcp/${1%%-*}/$(inner_port "$1")" 2>/dev/null; do
    if ! docker_is_running "$1" || [ $SECONDS -ge $deadline ]; then
      docker_logs "$1" >"$(log_of "$1")" 2>&1 || true
      die_with_log "$1" "$1 did not become ready."
    fi
    sleep 0.5
  done
  [ "${1%%-*}" != mysql ] || docker_apply_grants "$1"
}

# Run at every start, and kept out of the binary log.
docker_apply_grants() {
  MYSQL_PWD=$MYSQL_ROOT_PASSWORD docker exec --interactive --env MYSQL_PWD "$(container_of "$1")" \
    mysql --user=root --init-command='SET sql_log_bin = 0' <"$ROOT/docker/grants.sql"
}

docker_stop() {
  docker_is_running "$1" || return 0
  if [ "$2" = KILL ]; then
    docker kill "$(container_of "$1")" >/dev/null
  else
    docker stop -t 60 "$(container_of "$1")" >/dev/null
  fi
}

docker_remove() { docker rm --force --volumes "$(container_of "$1")" >/dev/null 2>&1 || true; }

docker_delete() {
  docker_remove "$1"
  docker volume rm --force "$(container_of "$1")" >/dev/null
}

docker_logs() { docker logs --tail 200 ${2:+--follow} "$(container_of "$1")"; }

docker_sql() {
  local terminal=false
  [ ! -t 0 ] || terminal=true
  MYSQL_PWD=$MYSQL_PASSWORD docker exec --interactive --tty=$terminal --env MYSQL_PWD "$(container_of mysql)" \
    mysql --user=silovator --default-character-set=utf8mb4 --database=silovator "$@"
}

docker_rabbitmqctl() { docker exec "$(container_of rabbitmq)" rabbitmqctl "$@"; }
