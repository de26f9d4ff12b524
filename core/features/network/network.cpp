#include "core/features/network/network.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <string>

#include "core/base/error.hpp"
#include "core/features/network/rice_code.hpp"

namespace midfea {
namespace {

constexpr int picture_channels = 4;
constexpr int picture_zero = 64;
constexpr std::size_t most_layers = 128;
constexpr int most_channels = 2048;
constexpr int most_stride = 64;
constexpr std::int64_t most_levels = 1 << 26;
// No sum over this many weights, with such a bias, overflows.
constexpr int longest_network_filter = 1 << 14;
constexpr int largest_bias = 1 << 30;

NetworkLayer::Layout checked_layout(const format::NetworkLayerSpec& spec, int inputs, bool first) {
  const NetworkLayer::Layout layout{inputs, spec.outputs, spec.size, spec.stride, spec.depthwise, spec.zero};
  check_model(layout.outputs >= 4 && layout.outputs <= most_channels && layout.outputs % 4 == 0 &&
                  layout.size % 2 == 1 && layout.size <= NetworkLayer::largest_size && layout.stride >= 1 &&
                  layout.zero <= Maps::highest && layout.filter_length() <= longest_network_filter &&
                  (!layout.depthwise || (!first && layout.outputs == inputs && spec.skip == 0)) &&
                  spec.biases.size() == spec.outputs && spec.scales.size() == spec.outputs,
              "network's layout");
  return layout;
}

[[gnu::noinline]] int magnitude_of(std::span<const std::int8_t> filter) {
  int sum = 0;
  for (const int weight : filter) sum += std::abs(weight);
  return sum;
}

void check_ranges(const format::NetworkLayerSpec& spec, std::span<const std::int8_t> weights) {
  const std::size_t length = weights.size() / spec.outputs;
  for (std::size_t output = 0; output < spec.outputs; ++output) {
    const int magnitude = magnitude_of(weights.subspan(output * length, length));
    const float bias = std::abs(static_cast<float>(spec.biases[output]));
    const float reach = (static_cast<float>(magnitude * Maps::highest) + bias) * std::abs(spec.scales[output]);
    check_model(bias <= largest_bias && reach <= NetworkLayer::largest_result &&
                    (!spec.depthwise || magnitude <= NetworkLayer::depthwise_weight_sum),
                "network's filter bank");
  }
}

// A channel for each filter, in which its red, green and blue kernels lie side by side.
StageView view_first_filters(const NetworkLayer::Layout& layout, std::span<const std::int8_t> weights) {
  const int size = layout.size;
  StageView view{"", "first filters", StageView::Kind::deviations, 3 * (size + 1) - 1, size, layout.outputs};
  for (int row = 0; row < layout.outputs * size; ++row) {
    for (int x = 0; x < view.width; ++x) {
      const int column = x % (size + 1), colour = x / (size + 1);
      view.data.push_back(column < size ? weights[(row * size + column) * picture_channels + colour] / 127.0F : 0);
    }
  }
  return view;
}

[[gnu::noinline]] void halve_colours(const std::uint32_t* __restrict pixels, int count,
                                     std::uint8_t* __restrict levels) {
  for (int i = 0; i < count; ++i) {
    const std::uint32_t halves = pixels[i] >> 1 & 0x7f7f7f;
    std::memcpy(levels + i * sizeof(halves), &halves, sizeof(halves));
  }
}

void copy_to_planes(const PixelMaps& source, Maps& result) {
  result.resize(source.shape, source.zero);
  for (int group = 0; group < source.shape.groups(); ++group) {
    for (int y = 0; y < source.shape.height; ++y) {
      const std::uint8_t* quads = source.at(0, y) + 4 * group;
      std::int32_t* row = result.row(group, y);
      for (int x = 0, width = source.shape.width, pitch = source.pitch; x < width; ++x) {
        std::memcpy(row + x, quads + x * pitch, 4);
      }
    }
  }
}

}  // namespace

Network::Network(const format::NetworkSpec& spec) : places_(1) {
  check_model(!spec.layers.empty() && spec.layers.size() <= most_layers, "network's depth");
  for (const auto& layer : spec.layers) {
    const auto layout =
        checked_layout(*layer, layers_.empty() ? picture_channels : layers_.back().layout().outputs, layers_.empty());
    const std::vector<std::int8_t> weights =
        decode_rice(layer->weights, layer->low_bits, static_cast<std::size_t>(layout.outputs) * layout.filter_length());
    check_ranges(*layer, weights);

    Place place{.stride = places_.back().stride * layout.stride};
    check_model(place.stride <= most_stride, "network's stride");
    if (layer->skip > 0) {
      place.added = static_cast<int>(places_.size()) - layer->skip;
      check_model(place.added >= 1 && places_[place.added].stride == place.stride &&
                      layers_[place.added - 1].layout().outputs == layout.outputs,
                  "network's residual sum");
    }
    if (layers_.empty()) first_filters_ = view_first_filters(layout, weights);
    layers_.emplace_back(layout, weights, layer->biases, layer->scales);
    places_.push_back(place);
  }
  assign_slots();
}

bool Network::ends_its_stride(std::size_t maps) const {
  return maps + 1 == places_.size() || places_[maps + 1].stride != places_[maps].stride;
}

// A slot is used again once its maps have been read for the last time, which keeps the work within the cache.
void Network::assign_slots() {
  std::vector<std::size_t> busy_until;
  for (std::size_t maps = 0; maps < places_.size(); ++maps) {
    std::size_t last_use = ends_its_stride(maps) ? places_.size() : maps + 1;
    for (std::size_t later = last_use; later < places_.size(); ++later) {
      if (places_[later].added == static_cast<int>(maps)) last_use = later;
    }
    const auto free = std::ranges::find_if(busy_until, [&](std::size_t until) { return until < maps; });
    places_[maps].slot = static_cast<int>(free - busy_until.begin());
    (free != busy_until.end() ? *free : busy_until.emplace_back()) = last_use;
  }
  slots_ = static_cast<int>(busy_until.size());
}

Shape Network::shape(Shape input) const {
  std::int64_t levels = 0;
  for (const NetworkLayer& layer : layers_) {
    input = layer.shape(input);
    levels += std::int64_t{input.width} * input.height * round_up(input.channels, PixelMaps::slack);
  }
  check_model(levels <= most_levels, "network's picture size");
  return input;
}

const PixelMaps& Network::run(const Image& picture, NetworkScratch& scratch) const {
  PixelMaps* slots = grown(scratch.slots, slots_);
  slots[0].resize({picture.width, picture.height, picture_channels}, picture_zero, picture_channels);
  halve_colours(picture.pixels.data(), picture.width * picture.height, slots[0].levels.data());
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    const Place& next = places_[i + 1];
    const PixelMaps* added = next.added >= 0 ? &slots[places_[next.added].slot] : nullptr;
    layers_[i].run(slots[places_[i].slot], added, slots[next.slot], scratch.layer);
  }
  return slots[places_.back().slot];
}

const PixelMaps* Network::maps_at(int stride, const NetworkScratch& scratch) const {
  for (std::size_t maps = 0; maps < places_.size(); ++maps) {
    if (places_[maps].stride == stride && ends_its_stride(maps)) return &scratch.slots[places_[maps].slot];
  }
  return nullptr;
}

void Network::run(const Image& picture, Maps& result, StageScratch& scratch) const {
  const PixelMaps& last = run(picture, scratch.network);
  for (int stride = 4; scratch.views != nullptr && stride < places_.back().stride; stride *= 2) {
    if (const PixelMaps* maps = maps_at(stride, scratch.network)) {
      copy_to_planes(*maps, result);
      scratch.views->push_back(view_of(result, ("stride " + std::to_string(stride)).c_str()));
    }
  }
  copy_to_planes(last, result);
}

}  // namespace midfea
