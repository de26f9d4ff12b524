#include "core/train/convnet/coding_views.hpp"

#include <algorithm>
#include <cmath>

#include "core/features/convnet/quantised_network.hpp"
#include "core/train/convnet/coordinate_descent.hpp"

namespace midfea::convnet {
namespace {

constexpr float view_tolerance = 0.01F;
constexpr std::size_t most_view_steps = 100'000;

FilterBank dictionary_of(const format::ConvStageSpec& stage, int inputs) {
  const std::vector<std::int8_t>& weights = stage.dictionary->weights;
  FilterBank dictionary{.inputs = inputs,
                        .maps = static_cast<int>(stage.biases.size()),
                        .fan_in = stage.fan_in,
                        .size = stage.size,
                        .sources = stage.sources,
                        .weights = {weights.begin(), weights.end()}};
  dictionary.normalise();
  return dictionary;
}

}  // namespace

std::vector<StageView> view_sparse_coding(const format::ConvNetworkSpec& network, const Image& framed) {
  Scratch scratch;
  QuantisedNetwork(network).run(framed, scratch);
  std::vector<StageView> views;
  for (std::size_t i = 0; i < network.stages.size(); ++i) {
    const format::ConvStageSpec& stage = *network.stages[i];
    if (!stage.dictionary || !CoordinateDescent::has_room(static_cast<int>(stage.biases.size()), stage.size)) continue;
    Tensor target = i == 0 ? scratch.picture : scratch.stages[i - 1].output;
    if (std::min(target.width, target.height) < stage.size) break;
    const FilterBank dictionary = dictionary_of(stage, target.maps);
    for (int map = 0; map < target.maps; ++map) {
      const float mean = mean_of(target.map(map));
      for (float& value : target.map(map)) value -= mean;
    }
    mask_border(stage.size, target);
    CoordinateDescent solver;
    solver.set_dictionary(dictionary);
    Tensor code;
    solver.solve({target, stage.sparsity}, view_tolerance, most_view_steps, code);
    Tensor reconstruction;
    convolve(dictionary, code, target, reconstruction);
    // On a plain scale, the few largest values would leave the rest invisible.
    for (float& value : code.values) value = std::sqrt(std::abs(value));
    views.push_back(view_of(code, view_name(i, "sparse codes"), StageView::Kind::magnitudes));
    views.push_back(view_of(reconstruction, view_name(i, "reconstruction")));
  }
  return views;
}

}  // namespace midfea::convnet
