#pragma once

#include <cstdint>
#include <vector>

#include "core/features/convnet/tensor.hpp"

namespace midfea::convnet {

// Scratch memory for contrast normalisation, and what its backward pass needs. Each tensor has one map.
struct ContrastState {
  Tensor mean;
  Tensor deviation;
  Tensor inverse;  // 1 / max(deviation, floor)
  Tensor spare;
  float floor = 0;
};

struct ConvolutionScratch {
  std::vector<std::int32_t> lanes;
  std::vector<std::int32_t> columns;
  std::vector<std::int32_t> products;
  std::vector<int> offsets;
};

// Belongs to the caller, and is reused from frame to frame.
struct Scratch {
  struct Stage {
    Tensor responses;
    Tensor output;
    ContrastState contrast;
  };

  Tensor picture;
  ContrastState contrast;
  std::vector<Stage> stages;
  ConvolutionScratch convolution;
  std::vector<float> sums;
};

}  // namespace midfea::convnet
