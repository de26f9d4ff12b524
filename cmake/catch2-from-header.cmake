# Catch2 3 comes compiled for this machine alone. Version 2 is one header with the same macros, which compiles for any
# processor, so here it answers to version 3's names.
set(folder ${PROJECT_BINARY_DIR}/catch2)
set(header "#include \"$ENV{MIDFEA_AARCH64}/include/catch2/catch.hpp\"\n")
file(GLOB_RECURSE names RELATIVE $ENV{MIDFEA_NATIVE}/include $ENV{MIDFEA_NATIVE}/include/catch2/*.hpp)
foreach(name IN LISTS names)
  file(CONFIGURE OUTPUT ${folder}/${name} CONTENT "${header}namespace Catch { using Detail::Approx; }\n")
endforeach()
file(CONFIGURE OUTPUT ${folder}/main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n${header}")

add_library(catch2_main STATIC ${folder}/main.cpp)
target_include_directories(catch2_main SYSTEM PUBLIC ${folder})
target_compile_options(catch2_main PRIVATE -O0 -w)
add_library(Catch2::Catch2WithMain ALIAS catch2_main)
