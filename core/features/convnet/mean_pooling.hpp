#pragma once

#include <vector>

#include "core/features/convnet/tensor.hpp"

namespace midfea::convnet {

// What is left of `input` after a convolution without padding and the pooling. It is empty if the input is too small.
Shape stage_output(Shape input, int maps, int filter_size, int pool, int stride);

// The mean of each pool × pool square, `stride` apart. `sums` is scratch memory.
void pool_means(const Tensor& input, int pool, int stride, Tensor& output, std::vector<float>& sums);

}  // namespace midfea::convnet
