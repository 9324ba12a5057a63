# shellcheck shell=bash
# Builds, finds and runs the programs that measure and are measured.

HARNESS=$ROOT/benchmarks/harness/target
SEARCH=$ROOT/benchmarks/search/target

# What the launcher gives the app and the worker.
FLAGS=(-Xmx512m -XX:+ExitOnOutOfMemoryError)

build_benchmarks_if_stale() {
  local built=$SEARCH/built
  if is_current "$built" &&
    [ -z "$(find "$ROOT"/benchmarks/{pom.xml,*/pom.xml,*/src} -newer "$built" -print -quit)" ]; then
    return
  fi
  has mvn || die "Found no mvn on the PATH. Install Maven 3.10 or later."
  say "Building the benchmarks"
  mkdir -p "$SEARCH"
  touch "$built.new"
  (cd "$ROOT" && mvn -B -Dquick -Dmaven.test.skip=true -pl benchmarks/search -am package) \
    </dev/null >"$(log_of build)" 2>&1 || die_with_log build "The build failed."
  mv "$built.new" "$built"
}

build_benchmarks() (
  umask "$CALLER_UMASK"
  [ "${SILOVATOR_SKIP_BUILD:-}" = 1 ] || locked "$ROOT/target/build.lock" build_benchmarks_if_stale
)

needs_redis() { [ -z "$BENCH_ONLY" ] && wanted read-batch http-json http-page >/dev/null; }

find_tools() {
  if wanted http-json http-page heavy-page >/dev/null; then BENCH_WRK=$("$ROOT/scripts/program" wrk); fi
  export BENCH_WRK
  if needs_redis; then REDIS=$("$ROOT/scripts/program" redis-server); fi
}

# run_class TARGET JAR OPTIONS CLASS ARGUMENT...
run_class() {
  local options
  read -r -a options <<<"${FLAGS[*]} $3"
  "$JAVA" "${options[@]}" -cp "$1/$2:$(cat "$1/classpath")" "dev.silovator.bench.$4" "${@:5}"
}

# harness CLASS ARGUMENT...
harness() { run_class "$HARNESS" harness.jar "" "$@"; }

# The same, where the JVM is itself our side.
our_harness() { run_class "$HARNESS" harness.jar "$BENCH_JVM_OPTS" "$@"; }

# start_extended NAME SERVICE PORT OPTIONS JARS SOURCE: the service's real jar, with more jars and
# one more configuration class.
start_extended() {
  local options
  read -r -a options <<<"${FLAGS[*]} $4"
  SERVER_ADDRESS=127.0.0.1 SERVER_PORT=$3 spawn "$1" "$JAVA" "${options[@]}" -Dloader.path="$5" \
    -Dspring.main.sources="dev.silovator.bench.$6" -cp "$(running_jar "$2")" \
    org.springframework.boot.loader.launch.PropertiesLauncher
  await "$1" "$ROOT/docker/healthy" "$3"
}

# Prints the harness's jar and those of its libraries that the app lacks, with commas between.
jars_beyond_app() {
  local packed jar jars
  packed=$("${JAVA%java}jar" tf "$(running_jar app)")
  IFS=: read -r -a jars <<<"$(cat "$HARNESS/classpath")"
  printf %s "$HARNESS/harness.jar"
  for jar in "${jars[@]}"; do
    [[ $packed == *"/${jar##*/}"* ]] || printf ,%s "$jar"
  done
}
