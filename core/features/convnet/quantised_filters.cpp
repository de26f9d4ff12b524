#include "core/features/convnet/quantised_filters.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>

#include "core/features/convnet/column_layout.hpp"
#include "core/features/convnet/mean_pooling.hpp"
#include "core/features/convnet/network_check.hpp"
#include "core/math/simd.hpp"

namespace midfea::convnet {
namespace {

// Positions in one call of the kernel, few enough for its sums to stay in the cache.
constexpr int chunk = 384;

}  // namespace

void pack_levels(const format::ConvLevels& levels, const float* values, int count, int channel, std::int32_t* lanes) {
  const float scale = 1 / levels.step();
  const float zero = levels.zero();
  for (int i = 0; i < count; ++i) {
    const float level = std::min(std::max(values[i] * scale + zero, 0.F), float{Maps::highest});
    lanes[i] |= (std::bit_cast<std::int32_t>(level + simd::rounder) & Maps::highest) << (8 * channel);
  }
}

QuantisedFilters::QuantisedFilters(const format::ConvStageSpec& stage, int inputs)
    : levels_(stage.input), inputs_(inputs), size_(stage.size), step_(stage.step), lane_pixels_(inputs == 1 ? 4 : 1) {
  for (int first = 0; first < inputs; first += table_run) {
    Group group = make_group(stage, first);
    if (!group.maps.empty()) groups_.push_back(std::move(group));
  }
  const int length = stage.fan_in * size_ * size_;
  for (std::size_t map = 0; map < stage.biases.size(); ++map) {
    const auto filter = std::span(stage.filters->weights).subspan(map * length, length);
    const int at_zero = std::accumulate(filter.begin(), filter.end(), 0) * levels_.zero();
    scales_.push_back(stage.filters->scales[map] * levels_.step());
    biases_.push_back(stage.biases[map] - scales_.back() * at_zero);
  }
}

QuantisedFilters::Group QuantisedFilters::make_group(const format::ConvStageSpec& stage, int first_input) const {
  Group group{first_input};
  std::vector<std::int8_t> weights;
  for (std::size_t connection = 0; connection < stage.sources.size(); ++connection) {
    if (stage.sources[connection] != first_input) continue;
    group.maps.push_back(static_cast<int>(connection / stage.fan_in));
    const std::int8_t* kernels = &stage.filters->weights[connection * size_ * size_];
    for (int x = 0; x < size_; x += lane_pixels_) {
      for (int y = 0; y < size_; ++y) {
        for (int byte = 0; byte < 4; ++byte) {
          const int input = byte / lane_pixels_;
          const int column = x + byte % lane_pixels_;
          const bool inside = first_input + input < inputs_ && column < size_;
          weights.push_back(inside ? kernels[(input * size_ + y) * size_ + column] : 0);
        }
      }
    }
  }
  if (!group.maps.empty()) group.convolution = Convolution(weights, static_cast<int>(group.maps.size()));
  return group;
}

void QuantisedFilters::pack(const Tensor& input, int first_input, std::vector<std::int32_t>& lanes) const {
  lanes.assign(input.area(), 0);
  for (int byte = 0; byte < 4; ++byte) {
    const int map = first_input + byte / lane_pixels_;
    const int shift = std::min<int>(byte % lane_pixels_, input.area());
    if (map < inputs_) pack_levels(levels_, input.row(map) + shift, input.area() - shift, byte, lanes.data());
  }
}

void QuantisedFilters::lay_out_columns(Shape input, Shape output, ConvolutionScratch& scratch) const {
  const ColumnLayout layout{size_, step_, output.height, output.width};
  scratch.columns.resize(std::max<std::size_t>(scratch.columns.size(), layout.length() + Maps::row_multiple));
  scratch.offsets.clear();
  for (int x = 0; x < size_; x += lane_pixels_) {
    for (int y = 0; y < size_; ++y) scratch.offsets.push_back(layout.offset(x, y));
    layout.pair_column(x, scratch.lanes.data(), input.width, scratch.columns.data(),
                       [](std::int32_t lane, std::int32_t& copy) { copy = lane; });
  }
}

void QuantisedFilters::respond(const Tensor& input, Tensor& responses, ConvolutionScratch& scratch) const {
  responses.reshape(window_positions(input, static_cast<int>(biases_.size()), size_, step_));
  const auto area = static_cast<int>(responses.area());
  if (area == 0) return;
  for (int map = 0; map < responses.maps; ++map) std::fill_n(responses.row(map), area, biases_[map]);
  for (const Group& group : groups_) {
    pack(input, group.first_input, scratch.lanes);
    lay_out_columns(input, responses, scratch);
    scratch.products.resize(std::max<std::size_t>(scratch.products.size(), group.convolution.sums_size(chunk)));
    for (int start = 0; start < area; start += chunk) {
      const int count = std::min(chunk, area - start);
      group.convolution.run(&scratch.columns[start], scratch.offsets, count, scratch.products.data());
      const std::int32_t* products = scratch.products.data();
      for (const int map : group.maps) {
        float* sums = responses.row(map) + start;
        const float scale = scales_[map];
        for (int i = 0; i < count; ++i) sums[i] += static_cast<float>(products[i]) * scale;
        products += Convolution::row_length(count);
      }
    }
  }
}

}  // namespace midfea::convnet
