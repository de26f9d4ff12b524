#pragma once

#include <span>
#include <vector>

#include "core/format/model_generated.h"
#include "core/model/detector/window.hpp"
#include "core/train/convnet/network.hpp"

namespace midfea {

// The detector's network in floating point, on one window. detector.fbs describes its outputs.
struct WindowNetwork {
  convnet::Network stages;
  convnet::FilterBank output;  // one filter for each of window_outputs, as long as the last stage's output
  std::vector<float> biases;

  // The smallest window that leaves a network of this many stages something to work with.
  static int least_side(std::size_t stage_count);
  // Throws BAD_SETTING for numbers of maps that the scan cannot run.
  static WindowNetwork random(std::span<const int> maps, const WindowShape& window, Random& random);

  // The same shape with every parameter zero, to hold a gradient.
  WindowNetwork zeroed() const;
  // Each stage's filters and biases, then the output's.
  std::vector<std::span<float>> parameters();
  // In integers. `typical` inputs set the range of the levels.
  format::ModelSpec quantised(const WindowShape& window, float min_height,
                              std::span<const convnet::Tensor> typical) const;
};

}  // namespace midfea
