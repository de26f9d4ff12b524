#!/usr/bin/env bash
# Installs what is missing, builds everything, and runs every linter and test.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/toolchain.sh

step() {
  echo "== $1 (at ${SECONDS} s)"
  "${@:2}"
}

step 'Browsers' bash scripts/browsers.sh
step 'Native build' midfea_build native
step 'Package and site' bash scripts/build.sh
step 'Linters' bash scripts/lint.sh
step 'C++ tests' ctest --test-dir build/native --output-on-failure --no-tests=error
step 'TypeScript tests' node_modules/.bin/vitest run
step 'Sanitizer build' midfea_build sanitizers --target midfea_tests fuzzers
step 'C++ tests under the sanitizers' ctest --test-dir build/sanitizers --output-on-failure --no-tests=error
step 'Fuzzing' node_modules/.bin/tsx tests/fuzz/run.ts
echo "== Passed in ${SECONDS} s"
