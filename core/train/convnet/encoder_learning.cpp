#include "core/train/convnet/encoder_learning.hpp"

#include <algorithm>
#include <cmath>

#include "core/features/convnet/encoder.hpp"
#include "core/train/convnet/backward.hpp"

namespace midfea::convnet {
namespace {

// A sparse encoder is idle on most samples, so the mean curvature can be far below one sample's. This bounds the harm.
constexpr float longest_step = 0.02F;

// Turns a gradient into a step. The damping keeps a parameter that has hardly mattered so far from leaping.
void divide_by_curvature(std::span<float> gradient, std::span<const float> hessian, float rate) {
  const float damping = 0.1F * mean_of(hessian) + 1e-3F;
  for (std::size_t i = 0; i < gradient.size(); ++i) gradient[i] *= rate / (hessian[i] + damping);
}

void take_step(std::span<float> values, std::span<const float> step, float least_length) {
  const float limit = longest_step * std::max(std::sqrt(energy_of(values)), least_length);
  const float share = limit / std::max(std::sqrt(energy_of(step)), limit);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] -= share * step[i];
}

}  // namespace

void EncoderLearner::start_from(const FilterBank& dictionary, float sparsity) {
  stage_.filters.weights = dictionary.weights;
  // Neighbouring filters share the work of explaining a picture, so a code is only a small part of its response.
  if (stage_.layout.encoder == format::ConvEncoder::tanh) std::ranges::fill(stage_.gains, 0.02F);
  if (stage_.layout.encoder == format::ConvEncoder::shrinkage) std::ranges::fill(stage_.thresholds, 2 * sparsity);
}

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
  divide_by_curvature(gradient_.filters.weights, hessian_.filters.weights, rate / stage_.filters.filter_length());
  constexpr float shape_rate = 0.005F;
  divide_by_curvature(gradient_.gains, hessian_.gains, rate * shape_rate);
  divide_by_curvature(gradient_.thresholds, hessian_.thresholds, rate * shape_rate);
  for (int map = 0; map < stage_.layout.maps; ++map) {
    take_step(stage_.filters.filter(map), gradient_.filters.filter(map), 0.01F);
    take_step({&stage_.gains[map], 1}, {&gradient_.gains[map], 1}, 0.01F);
    take_step({&stage_.thresholds[map], 1}, {&gradient_.thresholds[map], 1}, 0.1F);
  }
  stage_.constrain();
  for (const std::span<float> values : gradient_.parameters()) std::ranges::fill(values, 0.F);
}

}  // namespace midfea::convnet
