if(NOT CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize=address")
  return()
endif()

# Counters alone for the core: tracing its comparisons would slow every other test of this build.
target_compile_options(midfea_core PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
# Optimising the instrumented readers would take longer than fuzzing them.
target_compile_options(midfea_cli PRIVATE -fsanitize=fuzzer-no-link -O0)

add_custom_target(fuzzers)
foreach(name model csv npy archive manifest layout picture)
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${name})
  if(name MATCHES "model|layout")
    target_link_libraries(fuzz_${name} PRIVATE midfea_core)
  else()
    target_link_libraries(fuzz_${name} PRIVATE midfea_cli)
  endif()
endforeach()
