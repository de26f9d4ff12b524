#include "core/features/convnet/network_check.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"

namespace midfea::convnet {
namespace {

// No product of a few such values overflows, so no pass meets an infinity.
constexpr float largest = 1e4F;

bool within(float value, float low, float high) { return value >= low && value <= high; }

bool holds(const std::vector<float>& values, std::size_t count, float low) {
  return values.size() == count && std::ranges::all_of(values, [=](float v) { return within(v, low, largest); });
}

bool sound(const format::ConvContrast& contrast) {
  const int window = contrast.window();
  return (window == 0 || (window % 2 == 1 && window <= widest_window)) && within(contrast.floor(), 0, largest);
}

bool sound(const format::ConvLevels& levels) { return levels.zero() <= 127 && within(levels.step(), 1e-9F, largest); }

bool sound(const format::ConvFiltersSpec& filters, std::size_t maps, std::size_t length) {
  return filters.weights.size() == maps * length && holds(filters.scales, maps, 0);
}

bool sound_table(const format::ConvStageSpec& stage, int inputs) {
  const bool dense = stage.fan_in == inputs;
  if (!dense && (stage.fan_in % table_run != 0 || inputs % table_run != 0)) return false;
  for (std::size_t i = 0; i < stage.sources.size(); ++i) {
    const int source = stage.sources[i];
    const int place = static_cast<int>(i % stage.fan_in);
    if (source >= inputs || source % table_run != place % table_run) return false;
    if (place == 0) continue;
    const int gap = source - stage.sources[i - 1];
    if (place % table_run == 0 ? gap < 1 : gap != 1) return false;
  }
  return true;
}

void check_stage(const format::ConvStageSpec& stage, int inputs) {
  const std::size_t maps = stage.biases.size();
  const std::size_t length = std::size_t{stage.fan_in} * stage.size * stage.size;
  const auto window = [](int side) { return side >= 1 && side <= widest_window; };
  check_model(maps >= 1 && maps <= most_maps && length >= 1 && length <= longest_filter && window(stage.size) &&
                  window(stage.step) && window(stage.pool) && window(stage.stride),
              "network's layout");
  check_model(stage.sources.size() == maps * stage.fan_in && sound_table(stage, inputs), "network's connection table");
  check_model(stage.filters && sound(*stage.filters, maps, length) && holds(stage.biases, maps, -largest),
              "network's filter bank");
  const float least_gain = stage.encoder == format::ConvEncoder::shrinkage ? 1 / largest : -largest;
  check_model(stage.encoder <= format::ConvEncoder::rectifier && holds(stage.gains, maps, least_gain) &&
                  holds(stage.thresholds, maps, 0),
              "network's encoder");
  check_model(sound(stage.input) && sound(stage.contrast), "network's normalisation");
  check_model((!stage.dictionary || sound(*stage.dictionary, maps, length)) && within(stage.sparsity, 0, largest) &&
                  std::ranges::all_of(stage.losses, [](float loss) { return std::isfinite(loss); }),
              "network's dictionary");
}

}  // namespace

void check_network(const format::ConvNetworkSpec& network) {
  check_model(!network.stages.empty() && network.stages.size() <= most_stages, "network's depth");
  check_model(sound(network.contrast) && sound(network.output), "network's normalisation");
  int inputs = 1;
  for (const auto& stage : network.stages) {
    check_stage(*stage, inputs);
    inputs = static_cast<int>(stage->biases.size());
  }
}

}  // namespace midfea::convnet
