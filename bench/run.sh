#!/usr/bin/env bash
# Runs bench/$1/main.ts with the other arguments, after installing what only the benchmarks need.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/toolchain.sh

if ! cmp -s bench/package-lock.json bench/node_modules/installed.json; then
  npm ci --prefix bench --ignore-scripts >&2
  # The benchmarks import the package by its public name.
  ln -s ../.. bench/node_modules/midfea
  cp bench/package-lock.json bench/node_modules/installed.json
fi
exec node --import tsx "bench/$1/main.ts" "${@:2}"
