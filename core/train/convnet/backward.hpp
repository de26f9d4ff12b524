#pragma once

#include "core/train/convnet/network.hpp"

// Each layer's backward pass turns the gradient of its output into that of its input.
namespace midfea::convnet {

void pooling_backward(const Tensor& output_gradient, int pool, int stride, Shape input, Tensor& gradient,
                      std::vector<float>& sums);

// In place. `normalised` and `state` are as the forward pass left them.
void contrast_backward(const format::ConvContrast& contrast, const Tensor& normalised, ContrastState& state,
                       Tensor& gradient);

enum class EncoderPass {
  code,       // through the nonlinearity alone
  magnitude,  // through its absolute value too
  curvature,  // through the nonlinearity with squared slopes, for the diagonal of the Gauss-Newton Hessian
};

// In place. It also adds to the biases, gains and thresholds of `parameters`.
void encoder_backward(const Stage& stage, EncoderPass pass, const Tensor& responses, Tensor& gradient,
                      Stage& parameters);

}  // namespace midfea::convnet
