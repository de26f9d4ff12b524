#!/usr/bin/env bash
# Installs the browsers that the tests drive, where they are missing. Firefox's test is skipped without it.
set -euo pipefail

missing=()
[ -n "$(type -P chromium chromium-browser google-chrome)" ] || missing+=(chromium)
[ -z "${CI:-}" ] || [ -n "$(type -P firefox-esr firefox)" ] || missing+=(firefox-esr)
[ ${#missing[@]} -gt 0 ] || exit 0

if ! type -P apt-get >/dev/null; then
  echo "The tests need ${missing[*]} on PATH. Install it with your system's package manager." >&2
  exit 1
fi
as_root=()
[ "$(id -u)" = 0 ] || as_root=(sudo)
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "${missing[@]}"
