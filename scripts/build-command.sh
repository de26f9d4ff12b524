#!/usr/bin/env bash
# Builds the command (build/native/midfea) for this processor. It needs neither Emscripten nor Node.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/toolchain.sh

midfea_build native --target midfea
