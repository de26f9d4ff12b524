#include "core/features/convnet/quantised_network.hpp"

#include <algorithm>
#include <utility>

#include "core/base/error.hpp"
#include "core/features/convnet/contrast_normalisation.hpp"
#include "core/features/convnet/encoder.hpp"
#include "core/features/convnet/mean_pooling.hpp"
#include "core/features/convnet/network_check.hpp"

namespace midfea::convnet {

QuantisedNetwork::QuantisedNetwork(const format::ConvNetworkSpec& spec) : spec_(spec) {
  check_network(spec);
  int inputs = 1;
  for (const auto& stage : spec.stages) {
    filters_.emplace_back(*stage, inputs);
    inputs = static_cast<int>(stage->biases.size());
  }
}

Shape QuantisedNetwork::output_shape(int width, int height) const {
  Shape shape{1, height, width};
  for (const auto& stage : spec_.stages) {
    const std::int64_t copied = std::int64_t{shape.height} * shape.width * stage->size;
    const Shape responses = window_positions(shape, static_cast<int>(stage->biases.size()), stage->size, stage->step);
    shape = window_positions(responses, responses.maps, stage->pool, stage->stride);
    const std::int64_t values = std::max(std::int64_t{responses.height} * responses.width * responses.maps, copied);
    check_model(shape.area() > 0 && values <= most_responses, "network's picture size");
  }
  return shape;
}

const Tensor& QuantisedNetwork::run(const Image& picture, Scratch& scratch, std::vector<StageView>* views) const {
  normalise_picture(spec_.contrast, picture, scratch.picture, scratch.contrast);
  if (views) views->push_back(view_of(scratch.picture, "contrast normalisation"));
  return run(scratch.picture, scratch, views);
}

const Tensor& QuantisedNetwork::run(const Tensor& input, Scratch& scratch, std::vector<StageView>* views) const {
  scratch.stages.resize(filters_.size());
  const Tensor* latest = &input;
  for (std::size_t i = 0; i < filters_.size(); ++i) {
    const format::ConvStageSpec& stage = *spec_.stages[i];
    auto& [maps, output, contrast] = scratch.stages[i];
    filters_[i].respond(*latest, maps, scratch.convolution);
    for (int map = 0; map < maps.maps; ++map) {
      encode_magnitudes(stage.encoder, stage.gains[map], stage.thresholds[map], maps.map(map), maps.row(map));
    }
    if (views) views->push_back(view_of(maps, view_name(i, "rectified encoder"), StageView::Kind::magnitudes));
    normalise_contrast(stage.contrast, maps, contrast);
    pool_means(maps, stage.pool, stage.stride, output, scratch.sums);
    if (views && i + 1 < filters_.size()) views->push_back(view_of(output, view_name(i, "pooled")));
    latest = &output;
  }
  return *latest;
}

std::string view_name(std::size_t stage, const char* name) {
  return std::string("stage ") + static_cast<char>('1' + stage) + ' ' + name;
}

StageView view_of(const Tensor& tensor, std::string name, StageView::Kind kind) {
  return {"", std::move(name), kind, tensor.width, tensor.height, tensor.maps, tensor.values};
}

}  // namespace midfea::convnet
