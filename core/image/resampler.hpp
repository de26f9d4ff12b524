#pragma once

#include <cstdint>
#include <vector>

#include "core/image/image.hpp"

namespace midfea {

// Resizes in integers, so that every target gets the same pixels. Shrinking averages the area that a pixel covers (at
// most 8 × 8 samples of it), and enlarging interpolates. The object is scratch memory: keep it from frame to frame.
class Resampler {
 public:
  // Fills `result` with a width × height picture of `region`. Outside the source, its edge pixels repeat.
  void resample(const ImageView& source, Region region, int width, int height, Image& result, bool mirror = false);

 private:
  static constexpr int most_taps = 8;
  struct Taps {
    int count = 0;
    int lines[most_taps];
    std::int16_t weights[most_taps];  // they add up to 256
  };

  static void plan(double start, double extent, int limit, int count, std::vector<Taps>& taps);
  static bool blend(const std::uint8_t* first, std::size_t stride, const Taps& taps, int bytes, std::uint8_t* result);
  void blend_row(const ImageView& source, int left, int count, int y, std::uint32_t* result);
  void blend_over_white(const std::uint8_t* first, std::size_t stride, const Taps& taps, int count,
                        std::uint32_t* result);

  std::vector<Taps> rows_, chroma_rows_, columns_;
  std::vector<std::uint8_t> line_;
  std::vector<std::uint32_t> band_, turned_, narrowed_;
};

}  // namespace midfea
