#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <span>

#include "core/base/error.hpp"

// Each fuzzer defines this. It may refuse its input with a midfea::Error; anything else that it throws is a finding.
void fuzz(std::span<const std::uint8_t> input);

inline void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "Broken promise: %s\n", promise);
  std::abort();
}

extern "C" [[gnu::used]] inline int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    fuzz({data, size});
  } catch (const midfea::Error& error) {
    require(*error.what() != '\0', "a refusal has a message");
  }
  return 0;
}
