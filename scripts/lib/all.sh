# shellcheck shell=bash
# Loads the server launcher. Everything here also runs on bash 3.2, which macOS ships.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

say() { printf '%s\n' "$*" >&2; }

die() {
  say "$*"
  exit 1
}

has() { command -v "$1" >/dev/null 2>&1; }

# shellcheck source=scripts/versions.env
. "$ROOT/scripts/versions.env"
# shellcheck source=scripts/lib/process.sh
. "$ROOT/scripts/lib/process.sh"
# shellcheck source=scripts/lib/state.sh
. "$ROOT/scripts/lib/state.sh"
# shellcheck source=scripts/lib/servers.sh
. "$ROOT/scripts/lib/servers.sh"
# shellcheck source=scripts/lib/conda.sh
. "$ROOT/scripts/lib/conda.sh"
# shellcheck source=scripts/lib/mysql.sh
. "$ROOT/scripts/lib/mysql.sh"
# shellcheck source=scripts/lib/mongodb.sh
. "$ROOT/scripts/lib/mongodb.sh"
# shellcheck source=scripts/lib/rabbitmq.sh
. "$ROOT/scripts/lib/rabbitmq.sh"
# shellcheck source=scripts/lib/docker.sh
. "$ROOT/scripts/lib/docker.sh"
