# shellcheck shell=bash
# Builds the two jars when their sources have changed.

built_jar() {
  case $1 in
    app) echo "$ROOT/app-service/target/app-service.jar" ;;
    worker) echo "$ROOT/silovator-worker/target/silovator-worker-exec.jar" ;;
  esac
}

# The state folder is private, but the build's output is not.
CALLER_UMASK=$(umask)

MIN_JAVA_VERSION=25
JAVA=${JAVA_HOME:+$JAVA_HOME/bin/}java

require_java() {
  local advice="Install JDK $MIN_JAVA_VERSION or later and set JAVA_HOME to it, or use docker compose up --build." version
  has "$JAVA" || die "Found no $JAVA. $advice"
  # Unlike -version, -fullversion starts no JVM.
  version=$("$JAVA" -fullversion 2>&1 | sed -n 's/.*version "\([^"]*\)".*/\1/p')
  [ "${version%%[!0-9]*}" -ge $MIN_JAVA_VERSION ] 2>/dev/null || die "$JAVA is version $version. $advice"
}

# Folders count as sources too: deleting a file changes nothing but its folder.
is_current() {
  [ -f "$1" ] &&
    [ -z "$(find "$ROOT/pom.xml" "$ROOT"/*/pom.xml "$ROOT"/*/src/main -newer "$1" -print -quit)" ]
}

build_if_stale() {
  local started=$ROOT/target/build.started
  if is_current "$(built_jar app)" && is_current "$(built_jar worker)"; then return; fi
  has mvn || die "Found no mvn on the PATH. Install Maven 3.10 or later, or use docker compose up --build."
  say "Building the app and the worker"
  touch "$started"
  # Maven would otherwise keep packing a resource, such as a migration, whose source has gone.
  rm -f "$(built_jar app)" "$(built_jar worker)"
  rm -rf "$ROOT"/{app-service,live-music-model,silovator-worker}/target/classes
  (cd "$ROOT" && mvn -B -Dquick -Dmaven.test.skip=true -pl app-service,silovator-worker -am package) \
    </dev/null >"$(log_of build)" 2>&1 || die_with_log build "The build failed."
  # A file that was saved during the build must count as newer.
  touch -c -r "$started" "$(built_jar app)" "$(built_jar worker)"
}

build() (
  umask "$CALLER_UMASK"
  if [ "${SILOVATOR_SKIP_BUILD:-}" != 1 ]; then
    mkdir -p "$ROOT/target"
    locked "$ROOT/target/build.lock" build_if_stale
  fi
  for service in app worker; do
    [ -f "$(built_jar $service)" ] || die "There is no $(built_jar $service). Run mvn package."
  done
)
