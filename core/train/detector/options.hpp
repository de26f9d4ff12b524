#pragma once

#include <cstdint>
#include <vector>

#include "core/train/settings.hpp"

namespace midfea {

struct DetectorOptions {
  enum class Start { unsupervised, random };

  std::uint64_t seed = 0;
  Start start = Start::unsupervised;
  int size = 39;
  std::vector<int> maps{24, 32, 32};
  int passes = 4;
  int windows = 0;
  bool mirror = true;

  // The settings refer to this object.
  Settings settings();
};

}  // namespace midfea
