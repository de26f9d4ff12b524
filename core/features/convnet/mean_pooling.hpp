#pragma once

#include <vector>

#include "core/features/convnet/tensor.hpp"

namespace midfea::convnet {

// Where a square window fits in `input`, `step` apart and without padding. It is empty if the input is too small.
Shape window_positions(Shape input, int maps, int window, int step);

// The mean of each pool × pool square, `stride` apart. `sums` is scratch memory.
void pool_means(const Tensor& input, int pool, int stride, Tensor& output, std::vector<float>& sums);

}  // namespace midfea::convnet
