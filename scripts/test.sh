#!/usr/bin/env bash
# Installs what is missing, builds everything, and runs every linter and test.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/toolchain.sh
export CMAKE_BUILD_PARALLEL_LEVEL="${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}"

native() {
  midfea_build native
  ctest --test-dir build/native --output-on-failure --no-tests=error
}

sanitizers() {
  midfea_build sanitizers --target midfea_tests fuzzers
  ctest --test-dir build/sanitizers --output-on-failure --no-tests=error
}

package() {
  bash scripts/build-package.sh
  node_modules/.bin/vite build web
  bash scripts/lint.sh --built
}

vitest() { node_modules/.bin/vitest run; }
fuzzing() { node_modules/.bin/tsx tests/fuzz/run.ts; }

# Each part has long stretches on one core, so they run side by side, with their names before their lines.
together() {
  local part jobs=() failed=()
  for part in "$@"; do
    ("$part" 2>&1 | awk -v part="$part" '{ print "[" part "] " $0; fflush() }') &
    jobs+=($!)
  done
  for part in "$@"; do
    wait "${jobs[0]}" || failed+=("$part")
    jobs=("${jobs[@]:1}")
  done
  [ ${#failed[@]} = 0 ] || { echo "Failed: ${failed[*]}" >&2 && exit 1; }
  echo "Passed after $SECONDS s: $*"
}

# Background jobs ignore Ctrl-C, so it is passed on.
trap 'trap - INT; kill 0' INT
bash scripts/browsers.sh
midfea_generate sanitizers
together native sanitizers package
together vitest fuzzing
