#include "core/train/convnet/encoder_learning.hpp"

#include <algorithm>
#include <numeric>

#include "core/features/convnet/encoder.hpp"
#include "core/train/convnet/backward.hpp"

namespace midfea::convnet {
namespace {

// Levenberg-Marquardt: a parameter that has hardly mattered so far must not take a huge step.
void descend(std::span<float> values, std::span<const float> gradient, std::span<const float> hessian, float rate) {
  const float damping = 0.1F * std::reduce(hessian.begin(), hessian.end()) / hessian.size() + 1e-3F;
  for (std::size_t i = 0; i < values.size(); ++i) values[i] -= rate * gradient[i] / (hessian[i] + damping);
}

}  // namespace

const Tensor& EncoderLearner::predict(const Tensor& input) {
  respond(stage_, input, responses_);
  prediction_ = responses_;
  for (int map = 0; map < prediction_.maps; ++map) {
    with_encoder(stage_.layout.encoder, stage_.gains[map], stage_.thresholds[map], [&](auto encode) {
      for (float& value : prediction_.map(map)) value = encode(value);
    });
  }
  return prediction_;
}

void EncoderLearner::add_gradient(const Tensor& input, const Tensor& code) {
  flow_.reshape(code);
  std::ranges::transform(prediction_.values, code.values, flow_.values.begin(), std::minus());
  encoder_backward(stage_, EncoderPass::code, responses_, flow_, gradient_);
  add_weight_gradient(stage_.filters, input, flow_, gradient_.filters.weights);
}

void EncoderLearner::add_curvature(const Tensor& input, float share) {
  for (const std::span<float> values : hessian_.parameters()) {
    for (float& value : values) value *= 1 - share;
  }
  flow_.reshape(responses_);
  std::ranges::fill(flow_.values, share);
  encoder_backward(stage_, EncoderPass::curvature, responses_, flow_, hessian_);
  Tensor squares = input;
  for (float& value : squares.values) value *= value;
  add_weight_gradient(stage_.filters, squares, flow_, hessian_.filters.weights);
}

void EncoderLearner::step(float rate) {
  // The diagonal ignores correlations, which can multiply the curvature by up to the filter's length.
  descend(stage_.filters.weights, gradient_.filters.weights, hessian_.filters.weights,
          rate / stage_.filters.filter_length());
  constexpr float shape_rate = 0.002F;
  descend(stage_.gains, gradient_.gains, hessian_.gains, rate * shape_rate);
  descend(stage_.thresholds, gradient_.thresholds, hessian_.thresholds, rate * shape_rate);
  stage_.constrain();
  for (const std::span<float> values : gradient_.parameters()) std::ranges::fill(values, 0.F);
}

}  // namespace midfea::convnet
