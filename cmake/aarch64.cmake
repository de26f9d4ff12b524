# The toolchain's clang, aimed at 64-bit Arm Linux. scripts/test-aarch64.sh installs the sysroot and the linker.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER_TARGET aarch64-conda-linux-gnu)
set(CMAKE_CXX_COMPILER_EXTERNAL_TOOLCHAIN $ENV{MIDFEA_AARCH64})
set(CMAKE_SYSROOT $ENV{MIDFEA_AARCH64}/aarch64-conda-linux-gnu/sysroot)
# Clang's own configuration names this machine's headers and libraries.
set(CMAKE_CXX_FLAGS_INIT --no-default-config)
set(CMAKE_EXE_LINKER_FLAGS_INIT "--ld-path=$ENV{MIDFEA_AARCH64}/bin/aarch64-conda-linux-gnu-ld -static-libstdc++ -static-libgcc")
