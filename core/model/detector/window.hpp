#pragma once

#include <array>

#include "core/image/image.hpp"

namespace midfea {

// What the network says of one window: the log odds of an object, then the four corrections to its box.
inline constexpr int window_outputs = 5;
using BoxCorrection = std::array<float, window_outputs - 1>;

// From the box that a window expects to the object's own. detector.fbs describes the four numbers.
BoxCorrection correction_between(const Region& expected, const Region& object);
Region corrected(const Region& expected, const BoxCorrection& correction);

// What the network sees at once, and where it expects the object: in the middle, in the network's pixels.
struct WindowShape {
  int width = 0;
  int height = 0;
  float object_width = 0;
  float object_height = 0;

  // From one window to the next: a filter step of 2, then pooling by 2.
  static constexpr int stride = 4;
  // Pixels around a window that contrast normalisation reads and the network does not.
  static constexpr int surround = 4;
};

}  // namespace midfea
