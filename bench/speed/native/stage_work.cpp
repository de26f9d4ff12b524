#include "bench/speed/native/stage_work.hpp"

#include <vector>

#include "core/image/framing.hpp"

namespace midfea::bench {
namespace {

template <typename T>
double count(const std::vector<T>& values) {
  return static_cast<double>(values.size());
}

double multiply_adds_per_position(const format::StageKindUnion& stage) {
  // A soft convolution's result is already pooled over 2×2 pixels.
  if (const auto* convolution = stage.AsSoftConvolution()) return 4 * count(convolution->filters);
  if (const auto* window = stage.AsWindowDescriptor()) return count(window->weights);
  return 0;
}

Work network_work(const format::NetworkSpec& network, const Image& picture) {
  Work work;
  Shape shape{picture.width, picture.height, 3};
  for (const auto& layer : network.layers) {
    const int length = layer->size * layer->size * (layer->depthwise ? 1 : shape.channels);
    shape = {(shape.width - 1) / layer->stride + 1, (shape.height - 1) / layer->stride + 1, layer->outputs};
    const double results = 1.0 * shape.width * shape.height * shape.channels;
    work.multiply_adds += results * length;
    work.bytes += 2 * results + length * layer->outputs;
  }
  return work;
}

void count_scale(const Stream& stream, const format::StreamSpec& spec, const Image& framed, int scale,
                 std::map<std::string, Work>& work) {
  // A step's view of its result is the first to be added after the step ends.
  std::vector<StageView> views;
  std::vector<std::pair<const char*, std::size_t>> steps;
  StreamScratch scratch;
  scratch.stage.views = &views;
  scratch.on_stage = [&](std::string_view name, const char* step) {
    if (!name.empty()) steps.emplace_back(step, views.size());
  };
  Maps maps;
  stream.run_stages(framed, scale, maps, scratch);

  double input_bytes = 4 * count(framed.pixels) * spec.scales[scale] * spec.scales[scale];
  if (const auto* network = spec.front.AsNetwork()) {
    work[stage_key(spec.name, steps[0].first)] = network_work(*network, framed);
    return;
  }
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const StageView& result = views[steps[i].second];
    Work& step = work[stage_key(spec.name, steps[i].first)];
    step.bytes += input_bytes + count(result.data);
    input_bytes = count(result.data);
    if (i > 0) step.multiply_adds += multiply_adds_per_position(spec.stages[i - 1].kind) * result.width * result.height;
  }
  if (const auto* pyramid = spec.pooling.AsWordPyramid()) {
    Work& words = work[stage_key(spec.name, "words")];
    words.multiply_adds += count(pyramid->words) * maps.width() * maps.height();
    words.bytes += input_bytes;
    work[stage_key(spec.name, "pyramid")].bytes += input_bytes;
  }
}

}  // namespace

std::string stage_key(std::string_view stream, const char* stage) {
  return stream.empty() ? stage : std::string(stream) + ": " + stage;
}

std::map<std::string, Work> count_work(const Model& model, const ImageView& frame) {
  Workspace workspace;
  model.predict({.image = frame}, workspace);
  const Image& framed = workspace.extraction.framed;

  std::map<std::string, Work> work;
  const Region seen = seen_region(model.framing(), frame.width, frame.height);
  work["fit and resize"].bytes = 4 * (seen.width * seen.height + count(framed.pixels));
  for (std::size_t i = 0; i < workspace.extraction.shrunk_count; ++i) {
    work["smaller scales"].bytes += 4 * (count(framed.pixels) + count(workspace.extraction.shrunk[i].pixels));
  }
  for (std::size_t s = 0; s < model.spec().streams.size(); ++s) {
    const Stream& stream = model.extractor().streams()[s];
    for (int scale = 0; scale < stream.scales(); ++scale)
      count_scale(stream, model.spec().streams[s], framed, scale, work);
  }
  const double features = count(workspace.extraction.features.levels);
  work["unit length"] = {.multiply_adds = features, .bytes = features};
  if (const auto& basis = model.spec().basis) {
    work["basis, NS layer and head"] = {.multiply_adds = count(basis->values),
                                        .bytes = count(basis->values) + features};
  }
  return work;
}

}  // namespace midfea::bench
