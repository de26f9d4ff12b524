find_package(Catch2 3 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS core/*.cpp)
add_executable(midfea_tests ${sources})
target_link_libraries(midfea_tests PRIVATE midfea_train Catch2::Catch2WithMain)
target_compile_definitions(midfea_tests PRIVATE MIDFEA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
compile_by_folder(midfea_tests)
add_test(NAME core COMMAND midfea_tests)

add_subdirectory(fuzz)
