# The benchmarks build these when they need them.
add_executable(stage_times EXCLUDE_FROM_ALL speed/native/stage_times.cpp speed/native/stage_work.cpp)
target_link_libraries(stage_times PRIVATE midfea_core)
if(EMSCRIPTEN)
  set_target_properties(stage_times PROPERTIES SUFFIX .cjs)
  target_link_options(stage_times PRIVATE -Wno-version-check -sENVIRONMENT=node -sNODERAWFS -sSTACK_SIZE=1MB
                      -sALLOW_MEMORY_GROWTH -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=20)
elseif(MIDFEA_VLFEAT)
  add_executable(dense_sift EXCLUDE_FROM_ALL paper/native/dense_sift.cpp)
  target_include_directories(dense_sift SYSTEM PRIVATE ${MIDFEA_VLFEAT}/include ${EIGEN_INCLUDE})
  target_compile_options(dense_sift PRIVATE ${MIDFEA_TARGET_FLAGS})
  target_link_libraries(dense_sift PRIVATE ${MIDFEA_VLFEAT}/lib/${CMAKE_SHARED_LIBRARY_PREFIX}vl${CMAKE_SHARED_LIBRARY_SUFFIX})
endif()
