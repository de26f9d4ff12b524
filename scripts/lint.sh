#!/usr/bin/env bash
# Checks formatting, lints and types. The bindings' types and the compile commands come from a build, unless --built
# says that they are there.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/toolchain.sh

if [ "${1:-}" != --built ]; then
  bash scripts/build-package.sh
  midfea_generate sanitizers
fi

find core cli wasm models tests bench -name node_modules -prune -o -name '*.[ch]pp' -print0 |
  xargs -0 clang-format --dry-run --Werror
node_modules/.bin/prettier --check .
node_modules/.bin/tsc --project tsconfig.source.json
node_modules/.bin/tsc --project web
node_modules/.bin/eslint --max-warnings 0 .

python_tools=$(midfea_environment python)/bin
(cd models/network && "$python_tools/ruff" format --check . && "$python_tools/ruff" check . && "$python_tools/mypy" .)

# This preset has every native file, the fuzzers too.
run-clang-tidy -quiet -p build/sanitizers
# Clang cannot read Emscripten's compile commands, which leave these flags to its wrapper.
sysroot=$(echo "$MIDFEA_EMSCRIPTEN"/lib/emscripten-*/cache/sysroot)
clang-tidy --quiet wasm/bindings/*.cpp -- --no-default-config --target=wasm32-unknown-emscripten --sysroot="$sysroot" \
  -std=c++20 -msimd128 -fwasm-exceptions -I. -isystem "$sysroot/include/compat" -isystem build/wasm-simd/generated \
  -isystem build/wasm-simd/libraries -isystem "$MIDFEA_NATIVE/include/eigen3"
