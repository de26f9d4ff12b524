#!/usr/bin/env bash
# Builds dist/: both WebAssembly variants, and the TypeScript around them.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/toolchain.sh

midfea_install_packages
midfea_build wasm-simd
node_modules/.bin/tsx scripts/bundle.ts
