#include "core/features/stream.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/features/colour_cells.hpp"
#include "core/features/convnet/network_front.hpp"
#include "core/features/flatten.hpp"
#include "core/features/light_normalisation.hpp"
#include "core/features/max_pool_3d.hpp"
#include "core/features/mean_pool.hpp"
#include "core/features/mean_pyramid.hpp"
#include "core/features/network/network.hpp"
#include "core/features/soft_convolution.hpp"
#include "core/features/spatial_pyramid.hpp"
#include "core/features/window_descriptor.hpp"

namespace midfea {
namespace {

constexpr std::size_t most_scales = 8;
constexpr std::size_t most_stages = 8;

std::unique_ptr<const Front> make_front(const format::FrontUnion& spec) {
  if (const auto* light = spec.AsLightNormalisation()) return std::make_unique<LightNormalisation>(*light);
  if (const auto* network = spec.AsConvNetwork()) return std::make_unique<convnet::NetworkFront>(*network);
  if (const auto* network = spec.AsNetwork()) return std::make_unique<Network>(*network);
  check_model(spec.AsColourCells() != nullptr, "stream's front");
  return std::make_unique<ColourCells>(*spec.AsColourCells());
}

std::unique_ptr<const Stage> make_stage(const format::StageKindUnion& spec) {
  if (const auto* convolution = spec.AsSoftConvolution()) return std::make_unique<SoftConvolution>(*convolution);
  if (const auto* window = spec.AsWindowDescriptor()) return std::make_unique<WindowDescriptor>(*window);
  if (spec.AsMaxPool3d() != nullptr) return std::make_unique<MaxPool3d>();
  check_model(spec.AsMeanPool() != nullptr, "list of stages");
  return std::make_unique<MeanPool>();
}

Shape checked(Shape shape) {
  check_model(shape.width >= 1 && shape.height >= 1 && shape.channels >= 1 &&
                  std::int64_t{shape.width} * shape.height * shape.channels <= 1 << 26,
              "picture size");
  return shape;
}

}  // namespace

const Image& StreamScratch::at_size(const Image& framed, Shape size) {
  const auto fits = [&](const Image& image) { return image.width == size.width && image.height == size.height; };
  if (fits(framed)) return framed;  // NOLINT(bugprone-return-const-ref-from-parameter): it outlives the frame.
  for (std::size_t i = 0; i < shrunk_count; ++i) {
    if (fits(shrunk[i])) return shrunk[i];
  }
  Image& image = grown(shrunk, shrunk_count + 1)[shrunk_count];
  ++shrunk_count;
  const Region whole{0, 0, static_cast<float>(framed.width), static_cast<float>(framed.height)};
  resampler.resample(framed.view(), whole, size.width, size.height, image);
  note("", "smaller scales");
  return image;
}

Stream::Stream(const format::StreamSpec& spec, Shape picture) : name_(spec.name), front_(make_front(spec.front)) {
  check_model(!spec.scales.empty() && spec.scales.size() <= most_scales && spec.stages.size() <= most_stages, "stream");
  for (const auto& stage : spec.stages) stages_.push_back(make_stage(stage.kind));
  Shape shape;
  for (const float scale : spec.scales) {
    check_model(scale > 0 && scale <= 1, "list of scales");
    const auto scaled = [scale](int side) { return static_cast<int>(std::lrint(static_cast<float>(side) * scale)); };
    sizes_.push_back(checked({scaled(picture.width), scaled(picture.height), 3}));
    shape = shape_for(sizes_.back());
  }
  if (const auto* pyramid = spec.pooling.AsWordPyramid()) {
    pooling_ = std::make_unique<SpatialPyramid>(*pyramid, shape.channels);
  } else if (spec.pooling.AsFlatten() != nullptr && scales() == 1) {
    pooling_ = std::make_unique<Flatten>(shape);
  } else if (spec.pooling.AsMeanPyramid() != nullptr && scales() == 1) {
    pooling_ = std::make_unique<MeanPyramid>(*spec.pooling.AsMeanPyramid(), shape);
  }
}

Shape Stream::shape_for(Shape size) const {
  Shape shape = checked(front_->shape(size));
  for (const auto& stage : stages_) shape = checked(stage->shape(shape));
  return shape;
}

std::vector<StageView> Stream::locate(std::span<const ScaleState> states, const float* evidence) const {
  std::vector<StageView> maps = pooling_->locate(states, evidence);
  for (std::size_t scale = 0; scale < maps.size(); ++scale) {
    // Windows lose a margin. How the maps would grow with the picture tells the pixels to a position, and so its width.
    constexpr int growth = 120;
    const Shape size = sizes_[scale];
    const StageView inner = std::move(maps[scale]);
    const int gained = shape_for({size.width + growth, size.height, size.channels}).width - inner.width;
    const int across = std::max(size.width * gained / growth - inner.width, 0) / 2;
    const int down = across * inner.height / inner.width;
    StageView& map =
        maps[scale] = {.width = inner.width + 2 * across, .height = inner.height + 2 * down, .channels = 1};
    map.data.resize(static_cast<std::size_t>(map.width) * map.height);
    for (int y = 0; y < inner.height; ++y) {
      std::copy_n(&inner.data[y * inner.width], inner.width, &map.data[(y + down) * map.width + across]);
    }
  }
  return maps;
}

std::vector<StageView> Stream::filters() const {
  std::vector<StageView> views = front_->filters();
  for (const auto& stage : stages_) {
    for (StageView& view : stage->filters()) views.push_back(std::move(view));
  }
  for (StageView& view : views) view.stream = name_;
  return views;
}

void Stream::run_stages(const Image& framed, int scale, Maps& result, StreamScratch& scratch) const {
  // The two buffers take turns, starting so that the last stage writes the result.
  Maps *latest = &result, *next = &scratch.spare;
  if (stages_.size() % 2 != 0) std::swap(latest, next);
  const auto apply = [&](const auto& step, const auto& input, Maps& output) {
    step.run(input, output, scratch.stage);
    scratch.note(name_, step.name());
    if (scratch.stage.views != nullptr) scratch.stage.views->push_back(step.view(output));
  };
  apply(*front_, scratch.at_size(framed, sizes_[scale]), *latest);
  for (const auto& stage : stages_) {
    apply(*stage, *latest, *next);
    std::swap(latest, next);
  }
}

void Stream::run(const Image& framed, std::vector<ScaleState>& states, std::uint8_t* levels,
                 StreamScratch& scratch) const {
  states.resize(scales());
  std::vector<StageView>* views = scratch.stage.views;
  const std::size_t earlier_views = views != nullptr ? views->size() : 0;
  for (int scale = 0; scale < scales(); ++scale) {
    run_stages(framed, scale, states[scale].maps, scratch);
    pooling_->encode(states[scale], scratch.stage);
    scratch.note(name_, "words");
    scratch.stage.views = nullptr;  // the first scale shows all there is to see
  }
  pooling_->pool(states, levels, scratch.stage);
  scratch.note(name_, "pyramid");
  scratch.stage.views = views;
  for (std::size_t i = earlier_views; views != nullptr && i < views->size(); ++i) (*views)[i].stream = name_;
}

}  // namespace midfea
