# shellcheck shell=bash
# Source this file: it installs the pinned toolchain into a per-user cache and puts it on PATH.

midfea_lists="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)/toolchain"
midfea_cache="${MIDFEA_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/midfea}"

# Prints the prefix that holds the packages of toolchain/$1.txt. Its name follows the pins, so checkouts of
# different versions never disturb each other.
midfea_environment() {
  local list="$midfea_lists/$1.txt" prefix client
  prefix="$midfea_cache/$1-$(cksum <"$list" | cut -d' ' -f1)"
  if [ ! -e "$prefix/.complete" ]; then
    client=$(type -P micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}" | head -n 1) || true
    if [ -z "$client" ]; then
      echo "midfea installs its compilers with micromamba, mamba or conda. Put one of them on PATH." >&2
      return 1
    fi
    echo "Installing the $1 toolchain into $prefix" >&2
    rm -rf "$prefix"
    "$client" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge --file "$list" >&2 ||
      return 1
    touch "$prefix/.complete"
  fi
  echo "$prefix"
}

# Configures preset $1 and builds it. Further arguments go to `cmake --build`.
midfea_build() {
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
MIDFEA_EMSCRIPTEN=$(midfea_environment emscripten) || return 1
# The Emscripten package pins a Binaryen too old for its own -O3.
EM_BINARYEN_ROOT=$(midfea_environment binaryen) || return 1
export MIDFEA_NATIVE MIDFEA_EMSCRIPTEN EM_BINARYEN_ROOT
export EMSDK_PYTHON="$MIDFEA_EMSCRIPTEN/bin/python3"
export PATH="$MIDFEA_NATIVE/bin:$PATH"
