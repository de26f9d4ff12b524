find_program(FLATC flatc REQUIRED NO_CMAKE_FIND_ROOT_PATH)
find_path(EIGEN_INCLUDE Eigen/Core PATH_SUFFIXES eigen3 REQUIRED NO_CMAKE_FIND_ROOT_PATH)

# Links to the header-only libraries alone: their parent folder holds native headers that would mislead Emscripten.
set(libraries ${PROJECT_BINARY_DIR}/libraries)
file(MAKE_DIRECTORY ${libraries})
foreach(header xsimd/xsimd.hpp flatbuffers/flatbuffers.h)
  cmake_path(GET header PARENT_PATH library)
  find_path(${library}_INCLUDE ${header} REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  file(CREATE_LINK ${${library}_INCLUDE}/${library} ${libraries}/${library} SYMBOLIC)
endforeach()

set(generated ${PROJECT_BINARY_DIR}/generated)
file(GLOB schemas CONFIGURE_DEPENDS format/*.fbs)
add_custom_command(
  OUTPUT ${generated}/core/format/model_generated.h
  COMMAND ${FLATC} --cpp --cpp-std c++17 --gen-object-api --object-suffix Spec --gen-all --no-includes
          -o ${generated}/core/format ${CMAKE_CURRENT_SOURCE_DIR}/format/model.fbs
  DEPENDS ${schemas})

file(GLOB_RECURSE inference CONFIGURE_DEPENDS
     base/*.cpp format/*.cpp math/*.cpp image/*.cpp features/*.cpp heads/*.cpp model/*.cpp layout/*.cpp)
add_library(midfea_core STATIC ${inference} ${generated}/core/format/model_generated.h)
target_include_directories(midfea_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_include_directories(midfea_core SYSTEM PUBLIC
                           $<BUILD_INTERFACE:${generated}> $<BUILD_INTERFACE:${libraries}>
                           $<BUILD_INTERFACE:${EIGEN_INCLUDE}>)
target_compile_features(midfea_core PUBLIC cxx_std_20)
# A fused multiply-add rounds differently, and the features must be the same on every target.
target_compile_options(midfea_core PUBLIC ${MIDFEA_TARGET_FLAGS} -ffp-contract=off PRIVATE -fno-math-errno)
target_link_options(midfea_core PUBLIC ${MIDFEA_TARGET_FLAGS})

file(GLOB_RECURSE training CONFIGURE_DEPENDS train/*.cpp)
add_library(midfea_train STATIC ${training})
target_compile_options(midfea_train PRIVATE -fno-math-errno -Wno-c23-extensions)
target_link_libraries(midfea_train PUBLIC midfea_core)

compile_by_folder(midfea_core)
compile_by_folder(midfea_train)
set_source_files_properties(train/solvers/algebra.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
