#include "core/train/convnet/network.hpp"

#include <algorithm>

#include "core/features/convnet/encoder.hpp"
#include "core/features/convnet/mean_pooling.hpp"
#include "core/train/convnet/backward.hpp"

namespace midfea::convnet {

Stage Stage::random(int inputs, const StageLayout& layout, Random& random) {
  const bool shrinks = layout.encoder == format::ConvEncoder::shrinkage;
  Stage stage{.layout = layout,
              .filters = FilterBank::random(inputs, layout.maps, layout.fan_in, layout.size, random),
              .biases = std::vector<float>(layout.maps, 0),
              .gains = std::vector<float>(layout.maps, shrinks ? 5 : 1),
              .thresholds = std::vector<float>(layout.maps, shrinks ? 0.25F : 0)};
  stage.filters.step = layout.step;
  return stage;
}

Stage Stage::zeroed() const {
  Stage zero{layout, filters, biases, gains, thresholds};
  for (const std::span<float> values : zero.parameters()) std::ranges::fill(values, 0.F);
  return zero;
}

std::vector<std::span<float>> Stage::parameters() { return {filters.weights, biases, gains, thresholds}; }

void Stage::constrain() {
  for (float& threshold : thresholds) threshold = std::max(threshold, 0.F);
  if (layout.encoder != format::ConvEncoder::shrinkage) return;
  for (float& beta : gains) beta = std::clamp(beta, 0.5F, 100.F);
}

Shape Stage::output_shape(Shape input) const {
  return window_positions(filters.output_shape(input), layout.maps, layout.pool, layout.stride);
}

void respond(const Stage& stage, const Tensor& input, Tensor& responses) {
  correlate(stage.filters, input, responses);
  for (int map = 0; map < responses.maps; ++map) {
    const float bias = stage.biases[map];
    for (float& response : responses.map(map)) response += bias;
  }
}

const Tensor& forward(const Stage& stage, const Tensor& input, StageTrace& trace) {
  const StageLayout& layout = stage.layout;
  respond(stage, input, trace.responses);
  trace.normalised.reshape(trace.responses);
  for (int map = 0; map < layout.maps; ++map) {
    encode_magnitudes(layout.encoder, stage.gains[map], stage.thresholds[map], trace.responses.map(map),
                      trace.normalised.row(map));
  }
  normalise_contrast(layout.contrast, trace.normalised, trace.contrast);
  pool_means(trace.normalised, layout.pool, layout.stride, trace.output, trace.sums);
  return trace.output;
}

void backward(const Stage& stage, const Tensor& input, StageTrace& trace, const Tensor& output_gradient,
              Stage& gradient, Tensor* input_gradient) {
  const StageLayout& layout = stage.layout;
  pooling_backward(output_gradient, layout.pool, layout.stride, trace.normalised, trace.gradient, trace.sums);
  contrast_backward(layout.contrast, trace.normalised, trace.contrast, trace.gradient);
  encoder_backward(stage, EncoderPass::magnitude, trace.responses, trace.gradient, gradient);
  add_weight_gradient(stage.filters, input, trace.gradient, gradient.filters.weights);
  if (input_gradient) convolve(stage.filters, trace.gradient, input, *input_gradient);
}

Shape Network::output_shape(Shape input) const {
  for (const Stage& stage : stages) input = stage.output_shape(input);
  return input;
}

const Tensor& forward(const Network& network, const Tensor& input, Trace& trace) {
  trace.resize(network.stages.size());
  const Tensor* maps = &input;
  for (std::size_t i = 0; i < trace.size(); ++i) maps = &forward(network.stages[i], *maps, trace[i]);
  return *maps;
}

void backward(const Network& network, const Tensor& input, Trace& trace, Tensor& output_gradient,
              std::span<Stage> gradient) {
  for (std::size_t i = trace.size(); i-- > 0;) {
    backward(network.stages[i], i > 0 ? trace[i - 1].output : input, trace[i], output_gradient, gradient[i],
             i > 0 ? &output_gradient : nullptr);
  }
}

}  // namespace midfea::convnet
