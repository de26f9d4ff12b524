#pragma once

#include <cstdint>
#include <span>

#include "core/base/task.hpp"
#include "core/train/convnet/network.hpp"

namespace midfea::convnet {

enum class Inference { coordinate_descent, steepest_descent };

struct SparseCodingOptions {
  Inference inference = Inference::coordinate_descent;
  float sparsity = 1;
  int samples = 2000;
  int crop = 25;         // the side of a sample, at most that of the inputs
  bool patches = false;  // code each window alone, as ordinary sparse coding does
};

// Learns a stage's dictionary and encoder together, without labels, from random crops of `inputs`: normalised pictures
// for a first stage, and the outputs of the stage before for a later one. `stage` starts as Stage::random().
Task<> learn_stage(Stage& stage, std::span<const Tensor> inputs, SparseCodingOptions options, std::uint64_t seed);

}  // namespace midfea::convnet
