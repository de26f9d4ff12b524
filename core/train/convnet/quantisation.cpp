#include <algorithm>
#include <cmath>
#include <memory>

#include "core/math/dot_products.hpp"
#include "core/math/maps.hpp"
#include "core/train/convnet/network.hpp"

namespace midfea::convnet {
namespace {

// Clipping this share of the values at each end leaves finer levels for the rest.
constexpr double clipped_share = 1e-4;

format::ConvLevels choose_levels(std::vector<float>& values) {
  const auto ranked = [&](std::size_t rank) {
    std::ranges::nth_element(values, values.begin() + rank);
    return values[rank];
  };
  const auto clipped = static_cast<std::size_t>(values.size() * clipped_share);
  const float low = std::min(ranked(clipped), 0.F);
  const float high = std::max(ranked(values.size() - 1 - clipped), 1e-3F);
  const float step = (high - low) / Maps::highest;
  return {static_cast<std::uint8_t>(std::lround(-low / step)), step};
}

std::unique_ptr<format::ConvStageSpec> quantise_stage(const Stage& stage, format::ConvLevels input) {
  auto spec = std::make_unique<format::ConvStageSpec>();
  spec->input = input;
  spec->size = stage.layout.size;
  spec->step = stage.layout.step;
  spec->fan_in = stage.layout.fan_in;
  spec->sources = stage.filters.sources;
  spec->filters = quantise(stage.filters);
  spec->biases = stage.biases;
  spec->encoder = stage.layout.encoder;
  spec->gains = stage.gains;
  spec->thresholds = stage.thresholds;
  spec->contrast = stage.layout.contrast;
  spec->pool = stage.layout.pool;
  spec->stride = stage.layout.stride;
  if (!stage.dictionary.weights.empty()) spec->dictionary = quantise(stage.dictionary);
  spec->sparsity = stage.sparsity;
  spec->losses = stage.losses;
  return spec;
}

}  // namespace

std::unique_ptr<format::ConvFiltersSpec> quantise(const FilterBank& bank) {
  auto spec = std::make_unique<format::ConvFiltersSpec>();
  for (int map = 0; map < bank.maps; ++map) {
    float largest = 1e-12F;
    for (const float weight : bank.filter(map)) largest = std::max(largest, std::abs(weight));
    const float scale = spec->scales.emplace_back(largest / 127);
    for (const float weight : bank.filter(map)) spec->weights.push_back(std::lround(weight / scale));
  }
  return spec;
}

format::ConvNetworkSpec quantise(const Network& network, std::span<const Tensor> inputs) {
  const std::size_t depth = network.stages.size();
  std::vector<std::vector<float>> seen(depth + 1);
  Trace trace;
  for (const Tensor& input : inputs) {
    forward(network, input, trace);
    for (std::size_t i = 0; i <= depth; ++i) {
      const std::vector<float>& values = (i > 0 ? trace[i - 1].output : input).values;
      seen[i].insert(seen[i].end(), values.begin(), values.end());
    }
  }
  format::ConvNetworkSpec spec;
  spec.contrast = network.contrast;
  for (std::size_t i = 0; i < depth; ++i)
    spec.stages.push_back(quantise_stage(network.stages[i], choose_levels(seen[i])));
  // Features are stored about a fixed zero.
  const format::ConvLevels free = choose_levels(seen[depth]);
  const int reach = std::max(free.zero() + 0, Maps::highest - free.zero());
  spec.output = {feature_zero, free.step() * reach / (Maps::highest - feature_zero)};
  return spec;
}

}  // namespace midfea::convnet
