#pragma once

#include "core/features/convnet/scratch.hpp"
#include "core/format/model_generated.h"
#include "core/image/image.hpp"

namespace midfea::convnet {

// v = x - w * x, then y = v / max(floor, sqrt(w * v²)), where the Gaussian w sums to 1 over space and maps. In place.
void normalise_contrast(const format::ConvContrast& contrast, Tensor& maps, ContrastState& state);

// A network's input: the picture in grey, normalised.
void normalise_picture(const format::ConvContrast& contrast, const Image& picture, Tensor& grey, ContrastState& state);

// The Gaussian mean around each value of one map, in place. At the border the weights that remain sum to 1 again.
// `transposed` applies the adjoint, for the backward pass.
void gaussian_mean(int window, Tensor& map, Tensor& spare, bool transposed = false);

}  // namespace midfea::convnet
