#include "core/features/convnet/network_front.hpp"

#include <algorithm>
#include <utility>

namespace midfea::convnet {
namespace {

// A channel for each map, in which its kernels lie side by side. Each is drawn to its own scale.
StageView view_filters(const format::ConvStageSpec& stage, const format::ConvFiltersSpec& filters, std::string name) {
  const int size = stage.size;
  Tensor strips({static_cast<int>(stage.biases.size()), size, stage.fan_in * (size + 1) - 1});
  const std::int8_t* weight = filters.weights.data();
  for (int kernel = 0; kernel < stage.sources.size(); ++kernel) {
    for (int y = 0; y < size; ++y) {
      float* row = strips.row(kernel / stage.fan_in, y) + kernel % stage.fan_in * (size + 1);
      for (int x = 0; x < size; ++x) row[x] = static_cast<float>(*weight++) / 127;
    }
  }
  return view_of(strips, std::move(name));
}

}  // namespace

midfea::Shape NetworkFront::shape(midfea::Shape input) const {
  const Shape output = network_.output_shape(input.width, input.height);
  return {output.width, output.height, output.maps};
}

void NetworkFront::run(const Image& picture, Maps& result, StageScratch& scratch) const {
  const Tensor& output = network_.run(picture, scratch.convnet, scratch.views);
  const format::ConvLevels& levels = network_.spec().output;
  result.resize({output.width, output.height, output.maps}, levels.zero());
  for (int map = 0; map < output.maps; ++map) {
    for (int y = 0; y < output.height; ++y) {
      std::int32_t* lanes = result.row(map / 4, y);
      if (map % 4 == 0) std::fill_n(lanes, output.width, 0);
      pack_levels(levels, output.row(map, y), output.width, map % 4, lanes);
    }
  }
}

std::vector<StageView> NetworkFront::filters() const {
  std::vector<StageView> views;
  const auto& stages = network_.spec().stages;
  for (std::size_t i = 0; i < stages.size(); ++i) {
    const format::ConvStageSpec& stage = *stages[i];
    if (stage.dictionary) views.push_back(view_filters(stage, *stage.dictionary, view_name(i, "dictionary")));
    views.push_back(view_filters(stage, *stage.filters, view_name(i, "encoder filters")));
  }
  return views;
}

}  // namespace midfea::convnet
