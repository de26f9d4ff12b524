#!/usr/bin/env bash
# Checks formatting, lints and types. The types of the bindings and the compile commands come from a build.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/toolchain.sh

bash scripts/build-package.sh
midfea_build native --target midfea_core

find core cli wasm tests bench -name node_modules -prune -o -name '*.[ch]pp' -print0 | xargs -0 clang-format --dry-run --Werror
node_modules/.bin/prettier --check .
node_modules/.bin/tsc --project tsconfig.source.json
node_modules/.bin/tsc --project web
node_modules/.bin/eslint --max-warnings 0 .

run-clang-tidy -quiet -p build/native
run-clang-tidy -quiet -p build/wasm-simd -extra-arg=--target=wasm32-unknown-emscripten \
  -extra-arg=--sysroot="$(echo "$MIDFEA_EMSCRIPTEN"/lib/emscripten-*/cache/sysroot)" /wasm/
