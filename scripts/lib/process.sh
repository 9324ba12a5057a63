# shellcheck shell=bash
# Background processes and locks. A process is known by its id and its start time together, so an
# id that the system has since given to another program is never signalled.

# Prints "PID START" for a live process; fails for a dead one.
identity() {
  local stat fields boot
  if [ -d /proc/self ]; then
    { read -r stat <"/proc/$1/stat"; } 2>/dev/null || return 1
    read -r -a fields <<<"${stat##*) }"
    # A zombie holds its ports and files until its last thread has gone.
    [ "${fields[0]}" != Z ] || [ "${fields[17]}" -gt 1 ] || return 1
    read -r boot </proc/sys/kernel/random/boot_id
    echo "$1 $boot:${fields[19]}"
  else
    stat=$(TZ=UTC LC_ALL=C ps -o state= -o lstart= -p "$1") || return 1
    read -r -a fields <<<"$stat"
    [ "${fields[0]:0:1}" != Z ] || return 1
    echo "$1 ${fields[*]:1}"
  fi
}

is_alive() { [ -n "$1" ] && [ "$(identity "${1%% *}")" = "$1" ]; }

recorded_identity() { cat "$STATE/run/$1.pid" 2>/dev/null || true; }

is_running() { is_alive "$(recorded_identity "$1")"; }

log_of() { echo "$STATE/logs/$1.log"; }

# show_log NAME [-f]
show_log() {
  [ -f "$(log_of "$1")" ] || die "$1 has no log: it has never been started."
  tail -n 200 ${2:+-f} "$(log_of "$1")"
}

# spawn NAME COMMAND...: gives it a session, or else a process group, of its own, out of Ctrl-C's reach.
spawn() (
  name=$1
  shift
  cd "$STATE" || exit
  # Linux shares the cores among sessions as it does among containers. In one session, the app's many
  # threads would leave MongoDB, which yields often, waiting thirty times as long as it works.
  if has setsid; then set -- setsid "$@"; else set -m; fi
  nohup "$@" </dev/null >>"$(log_of "$name")" 2>&1 &
  identity $! >"$STATE/run/$name.pid" || true
)

# halt NAME SIGNAL: returns once the process has gone, by SIGKILL if a minute was not enough.
halt() {
  local process deadline=$((SECONDS + 60))
  process=$(recorded_identity "$1")
  if is_alive "$process"; then
    # A paused process would not act on SIGTERM.
    kill -CONT "${process%% *}" 2>/dev/null || true
    kill "-$2" "${process%% *}" 2>/dev/null || true
  fi
  while is_alive "$process"; do
    if [ $SECONDS -ge $deadline ]; then
      say "$1 did not stop within a minute; killing it."
      kill -KILL "${process%% *}" 2>/dev/null || true
      deadline=$((SECONDS + 60))
    fi
    sleep 0.1
  done
  rm -f "$STATE/run/$1.pid"
}

die_with_log() {
  say "$2 The end of $(log_of "$1"):"
  tail -n 40 "$(log_of "$1")" >&2
  exit 1
}

# await NAME CHECK...: waits until the check passes, for as long as the process lives.
await() {
  local name=$1 deadline=$((SECONDS + 300))
  shift
  until "$@" >/dev/null 2>&1; do
    is_running "$name" || die_with_log "$name" "$name exited before it was ready."
    [ $SECONDS -lt $deadline ] || die_with_log "$name" "$name was not ready within 5 minutes."
    sleep 0.2
  done
}

# locked LOCK COMMAND...: the lock is a symbolic link to its holder's identity, which is made in one
# step and shows when the holder has died. macOS has no flock.
locked() (
  lock=$1
  shift
  me=$(exec sh -c 'echo $PPID') # bash 3.2 has no BASHPID
  me=$(identity "$me")
  until ln -s "$me" "$lock" 2>/dev/null; do
    [ -w "$(dirname "$lock")" ] || die "Cannot write to $(dirname "$lock")."
    if holder=$(readlink "$lock") && ! is_alive "$holder"; then
      locked "$lock.break" break_lock "$lock" "$holder"
    else
      sleep 0.2
    fi
  done
  trap 'rm -f "$lock"' EXIT
  "$@"
)

# Another waiter may have broken the lock first, and hold it by now.
break_lock() { [ "$(readlink "$1")" != "$2" ] || rm -f "$1"; }

# in_parallel FUNCTION ARGUMENT...: calls it once with each argument; fails if any call does.
in_parallel() {
  local action=$1 each children="" status=0
  shift
  for each in "$@"; do
    "$action" "$each" &
    children="$children $!"
  done
  for each in $children; do wait "$each" || status=1; done
  return $status
}
