#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/math/pixel_maps.hpp"

namespace midfea {

// A convolution with its rounding back to levels, as core/format/network.fbs defines it.
class NetworkLayer {
 public:
  // A scaled sum is rounded exactly only within this of 0.
  static constexpr float largest_result = 1 << 22;
  // A depthwise filter is summed in 16 bits, so its absolute weights must add up to no more than this.
  static constexpr int depthwise_weight_sum = 516;
  static constexpr int largest_size = 7;

  struct Layout {
    int inputs = 0;  // a multiple of 4
    int outputs = 0;
    int size = 1;
    int stride = 1;
    bool depthwise = false;
    int zero = 0;

    int filter_length() const { return size * size * (depthwise ? 1 : inputs); }
  };

  struct Scratch {
    std::vector<std::uint8_t> windows;
    std::vector<std::uint8_t> blank;  // a position beyond the edge
  };

  // A stretch of a filter, in fours, over which no partial sum overflows. The last of a filter's has `last` set.
  struct Run {
    int length = 0;
    bool last = false;
  };

  NetworkLayer(const Layout& layout, std::span<const std::int8_t> weights, std::span<const std::int32_t> biases,
               std::span<const float> scales);

  const Layout& layout() const { return layout_; }
  Shape shape(Shape input) const;
  // `added` is null, or has the result's shape.
  void run(const PixelMaps& input, const PixelMaps* added, PixelMaps& result, Scratch& scratch) const;

 private:
  void pack_dense(std::span<const std::int8_t> weights);
  void pack_depthwise(std::span<const std::int8_t> weights);
  void gather_windows(const PixelMaps& input, int y, int width, Scratch& scratch) const;
  void run_dense(const PixelMaps& input, const PixelMaps* added, PixelMaps& result, Scratch& scratch) const;
  void run_depthwise(const PixelMaps& input, PixelMaps& result, Scratch& scratch) const;

  Layout layout_;
  int pitch_ = 0;
  // All in the order that the kernels read them.
  std::vector<std::int32_t> weights_;
  std::vector<std::int32_t> biases_;
  std::vector<float> scales_;
  std::vector<Run> runs_;             // dense only
  std::vector<std::int16_t> starts_;  // depthwise only: what keeps each 16-bit sum from going below 0
};

}  // namespace midfea
