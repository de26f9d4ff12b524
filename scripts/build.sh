#!/usr/bin/env bash
# Builds the command (build/native/midfea), the package (dist/) and the site (build/site/).
set -euo pipefail
cd "$(dirname "$0")/.."

bash scripts/build-command.sh
bash scripts/build-package.sh
node_modules/.bin/vite build web
