# shellcheck shell=bash
# Source this file: it installs the pinned toolchain into a per-user cache and puts it on PATH.

midfea_lists="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)/toolchain"
midfea_cache="${MIDFEA_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/midfea}"

# Prints the prefix for the packages of toolchain/$1.txt. Its name follows the pins, so checkouts of different versions
# never disturb each other.
midfea_prefix() {
  echo "$midfea_cache/$1-$(cksum <"$midfea_lists/$1.txt" | cut -d' ' -f1)"
}

# Installs the packages of toolchain/$1.txt if they are missing, and prints their prefix.
midfea_environment() {
  local prefix client
  prefix=$(midfea_prefix "$1")
  if [ ! -e "$prefix/.complete" ]; then
    client=$(type -P micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}" | head -n 1) || true
    if [ -z "$client" ]; then
      echo "midfea installs its compilers with micromamba, mamba or conda. Put one of them on PATH." >&2
      return 1
    fi
    echo "Installing the $1 toolchain into $prefix" >&2
    rm -rf "$prefix"
    "$client" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
      --file "$midfea_lists/$1.txt" >&2 || return 1
    touch "$prefix/.complete"
  fi
  echo "$prefix"
}

# Conda leaves licences in its download cache, which people clear. The notices need them, so prefix $1 keeps copies.
midfea_keep_licences() {
  local record unpacked copies
  [ ! -d "$1/licences" ] || return 0
  copies=$(mktemp -d "$1/licences.XXXXXX") || return 1
  for record in "$1"/conda-meta/*.json; do
    unpacked=$(sed -n 's/.*"extracted_package_dir": *"\([^"]*\)".*/\1/p' "$record")
    record="$copies/$(basename "$record" .json)"
    mkdir "$record"
    [ ! -e "$unpacked/info/about.json" ] || cp "$unpacked/info/about.json" "$record"
    [ ! -d "$unpacked/info/licenses" ] || cp -RL "$unpacked/info/licenses" "$record"
  done
  mv "$copies" "$1/licences"
}

# Configures preset $1 and builds it. Further arguments go to `cmake --build`.
midfea_build() {
  # Only now, since the command needs neither, and conda-forge has no Emscripten for Arm Linux.
  if [[ $1 == wasm-* ]]; then
    { midfea_environment emscripten && midfea_environment binaryen; } >/dev/null || return 1
  fi
  cmake --preset "$1" --log-level=WARNING >/dev/null && cmake --build "build/$1" "${@:2}"
}

# Makes what clang-tidy needs from preset $1: its compile commands and the generated header.
midfea_generate() {
  midfea_build "$1" --target generated/core/format/model_generated.h
}

# Installs the npm packages, unless that has been done since the lock file changed.
midfea_install_packages() {
  if [ package-lock.json -nt node_modules/.package-lock.json ]; then
    npm ci --ignore-scripts --include=dev --no-audit --no-fund
  fi
}

MIDFEA_NATIVE=$(midfea_environment native) || return 1
midfea_keep_licences "$MIDFEA_NATIVE" || return 1
MIDFEA_EMSCRIPTEN=$(midfea_prefix emscripten)
# The Emscripten package pins a Binaryen too old for its own -O3.
EM_BINARYEN_ROOT=$(midfea_prefix binaryen)
export MIDFEA_NATIVE MIDFEA_EMSCRIPTEN EM_BINARYEN_ROOT
export EMSDK_PYTHON="$MIDFEA_EMSCRIPTEN/bin/python3"
export PATH="$MIDFEA_NATIVE/bin:$PATH"
