#!/usr/bin/env bash
# Builds the command (build/native/midfea), the package (dist/) and the site (build/site/).
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/toolchain.sh

midfea_build native --target midfea
bash scripts/build-package.sh
node_modules/.bin/vite build web
