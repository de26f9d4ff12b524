#!/usr/bin/env bash
# Builds the package and the site, and serves the site. Arguments go to Vite, such as --port 8080 or --host.
set -euo pipefail
cd "$(dirname "$0")/.."

bash scripts/build-package.sh
node_modules/.bin/vite build web
exec node_modules/.bin/vite preview web "$@"
