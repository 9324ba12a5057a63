# shellcheck shell=bash
# Servers as plain processes, from conda-forge's builds. One installation serves every state folder.

CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/silovator

conda_tool() {
  local tool
  for tool in micromamba mamba conda; do
    if has $tool; then
      echo $tool
      return
    fi
  done
  return 1
}

prefix_of() { echo "$CACHE/${1%%-*}-$(version_of "$1")"; }

# An environment cannot be moved into place once it is built, so a marker shows an unfinished one.
is_installed() { [ -d "$1/conda-meta" ] && [ ! -e "$1.unfinished" ]; }

# install_packages PREFIX PACKAGE...
install_packages() {
  local prefix=$1
  shift
  ! is_installed "$prefix" || return 0
  touch "$prefix.unfinished"
  rm -rf "$prefix"
  "$(conda_tool)" create --yes --prefix "$prefix" --override-channels --channel conda-forge \
    "$@" </dev/null && rm "$prefix.unfinished"
}

install_server() {
  local prefix version packages
  prefix=$(prefix_of "$1")
  version=$(version_of "$1")
  conda_tool >/dev/null || die "Installing $1 needs micromamba, mamba or conda on the PATH."
  case $1 in
    mysql*) packages=("mysql-server=$version" "mysql-client=$version") ;;
    mongodb) packages=("mongodb=$version") ;;
    rabbitmq) packages=("rabbitmq-server=$version") ;;
  esac
  say "Installing ${packages[*]} into $prefix"
  install_packages "$prefix" "${packages[@]}" >"$(log_of install)" 2>&1 ||
    die_with_log install "Could not install $1."
}

conda_start() {
  if ! is_installed "$(prefix_of "$1")"; then
    mkdir -p "$CACHE"
    # One lock for all: installations share the package cache.
    locked "$CACHE/lock" install_server "$1"
  fi
  if ! is_running "$1"; then
    require_free_port "$(port_of "$1")" "$1"
    "${1%%-*}_launch" "$1"
  fi
  "${1%%-*}_await" "$1"
}

conda_stop() {
  halt "$1" "$2"
  [ "$1" != rabbitmq ] || halt epmd KILL
}

conda_delete() { rm -rf "${STATE:?}/data/$1"; }

conda_is_running() { is_running "$1"; }

conda_logs() { show_log "$@"; }
