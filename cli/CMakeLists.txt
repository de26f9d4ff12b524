find_package(PkgConfig REQUIRED)
pkg_check_modules(vips REQUIRED IMPORTED_TARGET vips gmodule-no-export-2.0)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)
find_package(TBB REQUIRED)
find_package(indicators REQUIRED)
find_package(nlohmann_json REQUIRED)

# Files, pictures, data sets and reports, for the command, the fuzzers and the benchmarks.
file(GLOB plumbing CONFIGURE_DEPENDS system/*.cpp pictures/*.cpp data/*.cpp report/*.cpp)
add_library(midfea_cli STATIC ${plumbing})
compile_by_folder(midfea_cli)
target_link_libraries(midfea_cli PUBLIC midfea_core nlohmann_json::nlohmann_json
                      PRIVATE PkgConfig::vips PkgConfig::zip TBB::tbb indicators::indicators)
# The loader reads this as GLib's own folder, which is libvips's too, both in the toolchain and in a release.
set_source_files_properties(pictures/vips.cpp PROPERTIES COMPILE_DEFINITIONS MIDFEA_VIPS_LIBDIR="$ORIGIN")

find_package(CLI11 REQUIRED)
file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp detector/*.cpp)
add_executable(midfea main.cpp ${commands})
compile_by_folder(midfea)
target_link_libraries(midfea PRIVATE midfea_cli midfea_train CLI11::CLI11)
# libvips allocates so much for each picture that the C library's malloc takes an eighth of a batch. Nothing names this
# replacement, so the linker must be told to keep it.
target_link_libraries(midfea PRIVATE -Wl,--push-state,--no-as-needed TBB::tbbmalloc_proxy -Wl,--pop-state)
# Parsing arguments takes no time to run, and much to optimise.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0 COMPILE_DEFINITIONS MIDFEA_VERSION="${PROJECT_VERSION}")
