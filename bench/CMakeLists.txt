# The benchmarks build these when they need them.
add_library(stage_timing OBJECT EXCLUDE_FROM_ALL speed/native/stage_times.cpp speed/native/stage_work.cpp)
target_link_libraries(stage_timing PUBLIC midfea_core)
add_executable(stage_times EXCLUDE_FROM_ALL)
target_link_libraries(stage_times PRIVATE stage_timing)

if(EMSCRIPTEN)
  target_link_options(stage_timing INTERFACE -Wno-version-check -sENVIRONMENT=node -sNODERAWFS -sSTACK_SIZE=1MB
                      -sALLOW_MEMORY_GROWTH -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=20)
  add_executable(stage_times_relaxed EXCLUDE_FROM_ALL)
  target_link_libraries(stage_times_relaxed PRIVATE stage_timing relaxed_kernels)
elseif(MIDFEA_VLFEAT)
  add_executable(dense_sift EXCLUDE_FROM_ALL paper/native/dense_sift.cpp)
  target_include_directories(dense_sift SYSTEM PRIVATE ${MIDFEA_VLFEAT}/include ${EIGEN_INCLUDE})
  target_compile_options(dense_sift PRIVATE ${MIDFEA_TARGET_FLAGS})
  target_link_libraries(dense_sift PRIVATE ${MIDFEA_VLFEAT}/lib/${CMAKE_SHARED_LIBRARY_PREFIX}vl${CMAKE_SHARED_LIBRARY_SUFFIX})
endif()
add_subdirectory(convnet)
add_subdirectory(detector)
