# shellcheck shell=bash
# RabbitMQ as a plain process. It has its own port mapper (epmd), which would otherwise be one
# daemon for the whole machine, listening on every interface and outliving the broker.

# in_rabbitmq_environment COMMAND...
in_rabbitmq_environment() (
  prefix=$(prefix_of rabbitmq)
  erlang_flags="-start_epmd false -kernel inet_dist_use_interface {127,0,0,1}"
  export PATH=$prefix/lib/rabbitmq/sbin:$prefix/bin:$PATH
  export HOME=$STATE/config # for the Erlang cookie
  export ERL_EPMD_ADDRESS=127.0.0.1 ERL_EPMD_PORT=$EPMD_PORT
  export RABBITMQ_NODENAME=silovator@localhost RABBITMQ_DIST_PORT=$ERLANG_PORT
  export RABBITMQ_CONFIG_FILE=$STATE/config/rabbitmq.conf
  export RABBITMQ_ENABLED_PLUGINS_FILE=$STATE/config/rabbitmq-plugins
  export RABBITMQ_MNESIA_BASE=$STATE/data/rabbitmq RABBITMQ_LOG_BASE=$STATE/logs RABBITMQ_LOGS=-
  export RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS=$erlang_flags RABBITMQ_CTL_ERL_ARGS=$erlang_flags
  # The broker shares its cores with four other processes.
  export RABBITMQ_SCHEDULER_BUSY_WAIT_THRESHOLD=none RABBITMQ_SCHEDULER_BIND_TYPE=u
  # Makes the start script replace itself with the broker, so that signals reach the broker.
  export RUNNING_UNDER_SYSTEMD=true
  "$@"
)

rabbitmq_launch() {
  mkdir -p "$STATE/data/rabbitmq"
  echo '[].' >"$STATE/config/rabbitmq-plugins"
  cat >"$STATE/config/rabbitmq.conf" <<CONF
listeners.tcp.1 = 127.0.0.1:$RABBITMQ_PORT
default_user = silovator
default_pass = $RABBITMQ_PASSWORD
log.console.use_colors = off
CONF
  if ! is_running epmd; then
    require_free_port "$EPMD_PORT" epmd
    in_rabbitmq_environment spawn epmd epmd
  fi
  await epmd is_listening "$EPMD_PORT"
  in_rabbitmq_environment spawn rabbitmq rabbitmq-server
}

# The listener is the last thing that a booting broker opens.
rabbitmq_await() { await rabbitmq is_listening "$RABBITMQ_PORT"; }

conda_rabbitmqctl() { in_rabbitmq_environment rabbitmqctl "$@"; }
