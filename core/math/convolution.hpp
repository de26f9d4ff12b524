#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/math/maps.hpp"

namespace midfea {

// The one integer kernel behind filter banks, projections of windows, the search for words and the networks.
// A tap is one lane of the input, so four channels, at a fixed offset from the output position.
class Convolution {
 public:
  // If no output's absolute weights add up to more than this, sums fit 16 bits and AVX2 runs twice as fast.
  static constexpr int narrow_weight_sum = 516;

  Convolution() = default;
  // `weights` holds, for each output and each tap, four channels.
  Convolution(std::span<const std::int8_t> weights, int outputs);

  int outputs() const { return outputs_; }
  int taps() const { return taps_; }
  // What `sums` must hold for a row of `width`: outputs lie row_length(width) apart, and come in fours.
  static int row_length(int width) { return round_up(width, Maps::row_multiple); }
  int sums_size(int width) const { return round_up(outputs_, 4) * row_length(width); }

  // sums[output][x] = Σ over taps of weights · input[x + offsets[tap]], for x up to `width`.
  void run(const std::int32_t* input, std::span<const int> offsets, int width, std::int32_t* sums) const;

 private:
  enum class Method { quads, narrow, bytes, shorts };

  int outputs_ = 0;
  int taps_ = 0;
  Method method_ = Method::shorts;
  std::vector<std::int32_t> weights_;  // in the order that the kernel reads them
  std::vector<std::int32_t> lowest_;   // each output's lowest possible sum
};

// The taps of a size × size window whose cells lie `spacing` apart: by row, then column, then group of channels.
void window_offsets(const Maps& maps, int size, int spacing, std::vector<int>& offsets);

// Rounds sums[channel] · scales[channel] + biases[channel] into row y of `maps`, clamped to 0 to 127. The three arrays
// are padded to whole groups, and the result before clamping must be under 2^22.
void requantise(const std::int32_t* sums, const float* scales, const float* biases, Maps& maps, int y);

}  // namespace midfea
