#include "core/train/convnet/backward.hpp"

#include <utility>

#include "core/train/convnet/encoder_slopes.hpp"

namespace midfea::convnet {
namespace {

template <EncoderPass pass>
void encoder_backward(const Stage& stage, const Tensor& responses, Tensor& gradient, Stage& parameters) {
  for (int map = 0; map < responses.maps; ++map) {
    with_encoder(stage.layout.encoder, stage.gains[map], stage.thresholds[map], [&](auto encode) {
      const std::span<const float> response = responses.map(map);
      float* flow = gradient.row(map);
      const auto factor = [](float slope) { return pass == EncoderPass::curvature ? slope * slope : slope; };
      float bias = 0;
      float gain = 0;
      float threshold = 0;
#pragma clang loop vectorize(assume_safety)
      for (std::size_t i = 0; i < response.size(); ++i) {
        const Slopes slope = slopes(encode, response[i]);
        const float above = pass == EncoderPass::magnitude ? flow[i] * std::copysign(1.F, slope.value) : flow[i];
        flow[i] = above * factor(slope.response);
        bias += flow[i];
        gain += above * factor(slope.gain);
        threshold += above * factor(slope.threshold);
      }
      parameters.biases[map] += bias;
      parameters.gains[map] += gain;
      parameters.thresholds[map] += threshold;
    });
  }
}

// The gradient of the weighted variance, from that of the divisor, max(deviation, floor).
void divisor_backward(const format::ConvContrast& contrast, const ContrastState& state, std::span<float> gradient) {
  const float* deviation = state.deviation.row(0);
  double of_floor = 0;
  for (std::size_t i = 0; i < gradient.size(); ++i) {
    if (deviation[i] <= state.floor) of_floor += std::exchange(gradient[i], 0.F);
  }
  const float shared = contrast.floor() > 0 ? 0 : of_floor / gradient.size();
  for (std::size_t i = 0; i < gradient.size(); ++i) gradient[i] = (gradient[i] + shared) / (2 * deviation[i]);
}

}  // namespace

void pooling_backward(const Tensor& output_gradient, int pool, int stride, Shape input, Tensor& gradient,
                      std::vector<float>& sums) {
  if (pool == 1 && stride == 1) {
    gradient = output_gradient;
    return;
  }
  gradient.reset(input);
  const float share = 1.F / (pool * pool);
  for (int map = 0; map < input.maps; ++map) {
    for (int y = 0; y < output_gradient.height; ++y) {
      sums.assign(input.width, 0);
      float* columns = sums.data();
      const float* means = output_gradient.row(map, y);
      for (int dx = 0; dx < pool; ++dx) {
        for (int x = 0; x < output_gradient.width; ++x) columns[x * stride + dx] += means[x] * share;
      }
      for (int dy = 0; dy < pool; ++dy) {
        float* row = gradient.row(map, y * stride + dy);
        for (int x = 0; x < input.width; ++x) row[x] += columns[x];
      }
    }
  }
}

void contrast_backward(const format::ConvContrast& contrast, const Tensor& normalised, ContrastState& state,
                       Tensor& gradient) {
  if (contrast.window() == 0) return;
  const std::size_t area = gradient.area();
  const float share = 1.F / gradient.maps;
  const float* inverse = state.inverse.row(0);
  Tensor variance_gradient(state.mean.shape());
  Tensor mean_gradient(state.mean.shape());
  float* of_variance = variance_gradient.row(0);
  float* of_mean = mean_gradient.row(0);

  for (int map = 0; map < gradient.maps; ++map) {
    const float* flow = gradient.row(map);
    const float* output = normalised.row(map);
    for (std::size_t i = 0; i < area; ++i) of_variance[i] -= flow[i] * output[i] * inverse[i];
  }
  divisor_backward(contrast, state, variance_gradient.values);
  gaussian_mean(contrast.window(), variance_gradient, state.spare, true);
  // The centred value was not kept: it is the output times the divisor.
  for (std::size_t i = 0; i < area; ++i) of_variance[i] *= 2 * share / inverse[i];

  for (int map = 0; map < gradient.maps; ++map) {
    float* flow = gradient.row(map);
    const float* output = normalised.row(map);
    for (std::size_t i = 0; i < area; ++i) {
      flow[i] = flow[i] * inverse[i] + of_variance[i] * output[i];
      of_mean[i] -= flow[i] * share;
    }
  }
  gaussian_mean(contrast.window(), mean_gradient, state.spare, true);
  for (int map = 0; map < gradient.maps; ++map) {
    float* flow = gradient.row(map);
    for (std::size_t i = 0; i < area; ++i) flow[i] += of_mean[i];
  }
}

void encoder_backward(const Stage& stage, EncoderPass pass, const Tensor& responses, Tensor& gradient,
                      Stage& parameters) {
  if (pass == EncoderPass::code) encoder_backward<EncoderPass::code>(stage, responses, gradient, parameters);
  if (pass == EncoderPass::magnitude) encoder_backward<EncoderPass::magnitude>(stage, responses, gradient, parameters);
  if (pass == EncoderPass::curvature) encoder_backward<EncoderPass::curvature>(stage, responses, gradient, parameters);
}

}  // namespace midfea::convnet
