#include "core/train/detector/unsupervised_start.hpp"

#include <algorithm>
#include <cmath>

#include "core/train/convnet/dictionary_learning.hpp"

namespace midfea {
namespace {

// Centres each map's response, so that no rectifier starts dead, and gives the responses a deviation of 1 overall.
void standardise(convnet::Stage& stage, const std::vector<convnet::Tensor>& inputs) {
  std::vector<double> sums(stage.layout.maps);
  double squares = 0;
  double count = 0;
  convnet::Tensor responses;
  for (const convnet::Tensor& input : inputs) {
    convnet::correlate(stage.filters, input, responses);
    for (int map = 0; map < responses.maps; ++map) {
      for (const float response : responses.map(map)) {
        sums[map] += response;
        squares += response * response;
      }
    }
    count += responses.area();
  }
  for (const double sum : sums) squares -= sum * sum / count;
  const double gain = 1 / std::sqrt(std::max(squares / (count * sums.size()), 1e-4));
  for (float& weight : stage.filters.weights) weight *= gain;
  for (std::size_t map = 0; map < sums.size(); ++map) stage.biases[map] = -gain * sums[map] / count;
}

}  // namespace

Task<> start_stages(convnet::Network& network, std::vector<convnet::Tensor> inputs, bool learn, std::uint64_t seed) {
  for (convnet::Stage& stage : network.stages) {
    if (learn) {
      const convnet::SparseCodingOptions options{.samples = static_cast<int>(inputs.size() * 2),
                                                 .crop = std::min({20, inputs.front().width, inputs.front().height})};
      co_await convnet::learn_stage(stage, inputs, options, ++seed);
      // Supervised training leaves the dictionary behind, and it would double the file.
      stage.dictionary = {};
      stage.losses.clear();
    }
    standardise(stage, inputs);
    convnet::StageTrace trace;
    for (convnet::Tensor& input : inputs) input = convnet::forward(stage, input, trace);
  }
}

}  // namespace midfea
