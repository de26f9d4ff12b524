#!/usr/bin/env bash
# Cross-compiles the core's tests for 64-bit Arm, and runs them under qemu. Arguments go to Catch2, to choose tests.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/toolchain.sh

MIDFEA_AARCH64=$(midfea_environment aarch64)
export MIDFEA_AARCH64
target=aarch64-conda-linux-gnu
midfea_build aarch64

# An estimate changes a feature so seldom that the tests could miss it.
"$MIDFEA_AARCH64/bin/$target-objdump" --disassemble build/aarch64/core/libmidfea_core.a >build/aarch64/core.s
if grep -wE 'frecpe|frsqrte' build/aarch64/core.s; then
  echo "The core estimates a quotient or a root. Use simd::divide and simd::square_root." >&2
  exit 1
fi

emulate() {
  echo "On a $1:"
  "$MIDFEA_AARCH64/bin/qemu-execve-aarch64" -cpu "$1" -L "$MIDFEA_AARCH64/$target/sysroot" "${@:2}"
}

# The processors of a Raspberry Pi 4 and a Raspberry Pi 5.
emulate cortex-a72 build/aarch64/midfea_tests "$@"
emulate cortex-a76 build/aarch64/midfea_tests_dotprod "$@"
