#include "core/train/detector/window_network.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "core/base/error.hpp"
#include "core/math/maps.hpp"

namespace midfea {
namespace {

constexpr int first_filter = 6;
constexpr int later_filter = 3;
// Objects are far rarer in a picture than in a training batch, so the saved log odds are lower by this much.
constexpr float scepticism = 1;

convnet::StageLayout layout_of(int inputs, int maps) {
  const bool first = inputs == 1;
  const int reduction = first ? 2 : 1;
  return {.maps = maps,
          .size = first ? first_filter : later_filter,
          .step = reduction,
          .fan_in = inputs,
          .pool = reduction,
          .stride = reduction,
          .encoder = first ? format::ConvEncoder::linear : format::ConvEncoder::rectifier,
          .contrast = {0, 0}};
}

}  // namespace

int WindowNetwork::least_side(std::size_t stage_count) {
  return first_filter - 2 + (static_cast<int>(stage_count - 1) * (later_filter - 1) + 1) * WindowShape::stride;
}

WindowNetwork WindowNetwork::random(std::span<const int> maps, const WindowShape& window, Random& random) {
  if (maps.size() < 2 || maps.size() > 4 || std::ranges::any_of(maps, [](int count) { return count % 4 != 0; })) {
    throw Error(ErrorCode::bad_setting, "The setting 'maps' takes two to four multiples of 4, such as 24,32,32.");
  }
  WindowNetwork network;
  // The floor is about five grey levels: fainter texture is not magnified.
  network.stages.contrast = {2 * WindowShape::surround + 1, 0.02F};
  int inputs = 1;
  for (const int count : maps) {
    network.stages.stages.push_back(convnet::Stage::random(inputs, layout_of(inputs, count), random));
    inputs = count;
  }
  const auto features = static_cast<int>(network.stages.output_shape({1, window.height, window.width}).size());
  network.output = {.inputs = features, .maps = window_outputs, .fan_in = features, .size = 1};
  network.output.weights.resize(window_outputs * features);
  network.biases.resize(window_outputs);
  return network;
}

WindowNetwork WindowNetwork::zeroed() const {
  WindowNetwork zero = *this;
  for (const std::span<float> values : zero.parameters()) std::ranges::fill(values, 0.F);
  return zero;
}

std::vector<std::span<float>> WindowNetwork::parameters() {
  std::vector<std::span<float>> all;
  for (convnet::Stage& stage : stages.stages) all.insert(all.end(), {stage.filters.weights, stage.biases});
  all.insert(all.end(), {output.weights, biases});
  return all;
}

format::ModelSpec WindowNetwork::quantised(const WindowShape& window, float min_height,
                                           std::span<const convnet::Tensor> typical) const {
  format::DetectorSpec head;
  head.network = std::make_unique<format::ConvNetworkSpec>(convnet::quantise(stages, typical));
  // A classifier's features are signed. These are not, so the same range fits in levels half as far apart.
  format::ConvLevels& levels = head.network->output;
  levels = {0, levels.step() * (Maps::highest - levels.zero()) / Maps::highest};
  head.window_width = window.width;
  head.window_height = window.height;
  head.object_width = window.object_width;
  head.object_height = window.object_height;
  head.output = convnet::quantise(output);
  head.biases = biases;
  head.biases[0] -= scepticism;
  head.min_height = min_height;
  format::ModelSpec model;
  model.recipe = "detector";
  model.head.Set(std::move(head));
  return model;
}

}  // namespace midfea
