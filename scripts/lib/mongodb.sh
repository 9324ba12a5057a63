# shellcheck shell=bash
# MongoDB as a plain process, with authentication.

# Turns off TCMalloc's per-CPU caches, with which MongoDB 8 crashes or refuses to start on Linux 6.19
# and later (SERVER-121912).
MONGODB_TUNABLES=glibc.pthread.rseq=1

mongodb_launch() {
  local flags
  mkdir -p "$STATE/data/mongodb"
  read -r -a flags <<<"$(flags_of mongodb)"
  # Every collection and index is an open file, and the usual soft limit is 256 or 1024.
  ulimit -Sn 64000 2>/dev/null || ulimit -Sn hard 2>/dev/null || true
  GLIBC_TUNABLES=$MONGODB_TUNABLES spawn mongodb "$(prefix_of mongodb)/bin/mongod" "${flags[@]}" \
    --dbpath="$STATE/data/mongodb" --auth --bind_ip=127.0.0.1 --port="$MONGODB_PORT" --nounixsocket
}

mongodb_await() {
  await mongodb is_listening "$MONGODB_PORT"
  mongodb_create_user
}

# conda-forge's build has no shell, so the one command needed is spelt out in BSON, as escapes for
# printf. A server without users lets a local client create the first, and refuses any later try.
mongodb_create_user() {
  local command
  command=$(bson_document "$(
    bson_string createUser silovator
    bson_string pwd "$MONGODB_PASSWORD"
    printf '\\x04roles\\x00%s' "$(bson_document "$(bson_string 0 root)")"
    bson_string "\$db" admin
  )")
  {
    # OP_MSG: length, request id, reply id, opcode, flags, and one section of kind 0.
    printf %b "$(int32 $((21 + $(byte_count "$command"))) 1 0 2013 0)\\x00$command" >&3
    head -c 4 <&3 >/dev/null
  } 3<>"/dev/tcp/127.0.0.1/$MONGODB_PORT"
}

int32() {
  local n
  for n in "$@"; do printf '\\x%02x\\x%02x\\x00\\x00' $((n & 255)) $((n >> 8)); done
}

byte_count() { printf %b "$1" | wc -c; }

bson_string() { printf '\\x02%s\\x00%s%s\\x00' "$1" "$(int32 $((${#2} + 1)))" "$2"; }

bson_document() { printf '%s%s\\x00' "$(int32 $(($(byte_count "$1") + 5)))" "$1"; }
