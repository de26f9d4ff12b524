if(CMAKE_CROSSCOMPILING)
  include(${PROJECT_SOURCE_DIR}/cmake/catch2-from-header.cmake)
else()
  find_package(Catch2 3 REQUIRED)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS core/*.cpp)
add_library(core_tests OBJECT ${sources})
target_link_libraries(core_tests PUBLIC midfea_train Catch2::Catch2WithMain)
target_compile_definitions(core_tests PRIVATE MIDFEA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
compile_by_folder(core_tests)

add_executable(midfea_tests)
target_link_libraries(midfea_tests PRIVATE core_tests)
add_test(NAME core COMMAND midfea_tests)

# For scripts/test-aarch64.sh: the same tests on the kernels of a processor that has the dot product extension.
if(CMAKE_CROSSCOMPILING)
  add_kernels(dotprod_kernels -mcpu=cortex-a76)
  add_executable(midfea_tests_dotprod)
  target_link_libraries(midfea_tests_dotprod PRIVATE core_tests dotprod_kernels)
endif()

add_subdirectory(fuzz)
