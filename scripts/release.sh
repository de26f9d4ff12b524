#!/usr/bin/env bash
# Leaves in build/release/ the npm tarball, the site as a zip, and the command with its libraries.
set -euo pipefail
cd "$(dirname "$0")/.."

if [ "$(uname -sm)" != "Linux x86_64" ]; then
  echo "A release is made on x86-64 Linux. Elsewhere, scripts/build-command.sh builds the command for your machine." >&2
  exit 1
fi
source scripts/toolchain.sh

midfea_build x86-64-v3 --target midfea
bash scripts/build-package.sh
node_modules/.bin/vite build web
rm -rf build/release
node_modules/.bin/tsx scripts/release/main.ts build/x86-64-v3/midfea build/release
