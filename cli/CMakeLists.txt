find_package(PkgConfig REQUIRED)
pkg_check_modules(vips REQUIRED IMPORTED_TARGET vips)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)
find_package(TBB REQUIRED)
find_package(indicators REQUIRED)
find_package(nlohmann_json REQUIRED)

# Files, pictures, data sets and reports, for the command, the fuzzers and the benchmarks.
file(GLOB plumbing CONFIGURE_DEPENDS system/*.cpp pictures/*.cpp data/*.cpp report/*.cpp)
add_library(midfea_cli STATIC ${plumbing})
target_link_libraries(midfea_cli PUBLIC midfea_core nlohmann_json::nlohmann_json
                      PRIVATE PkgConfig::vips PkgConfig::zip TBB::tbb indicators::indicators)
