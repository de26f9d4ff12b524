#pragma once

#include <cstdint>

#include "core/base/host.hpp"
#include "core/base/task.hpp"
#include "core/train/detector/window_network.hpp"
#include "core/train/detector/window_sampler.hpp"

namespace midfea {

struct PassPlan {
  int windows = 0;
  float rate = 0;  // Adam's largest step; it falls to zero over the pass
  std::uint64_t seed = 0;
};

// Trains every parameter on the logistic loss of the score, and on the box's error for positives. Gives the mean
// logistic loss.
Task<float> supervised_pass(WindowNetwork& network, const WindowSampler& sampler, PassPlan plan, const Host& host);

}  // namespace midfea
