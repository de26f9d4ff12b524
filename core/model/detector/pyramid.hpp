#pragma once

#include <vector>

#include "core/image/image.hpp"
#include "core/model/detector/window.hpp"

namespace midfea {

inline constexpr float pyramid_step = 1.2F;

// A block of windows at one scale: a whole level of the pyramid, or a part of a large one.
struct PyramidTile {
  Region region;  // of the source, which it may reach beyond
  int width = 0;  // in the network's pixels, the surround included
  int height = 0;
  Region first;      // the box that the top left window expects, in the source's pixels
  float stride = 0;  // from one window to the next, in the source's pixels

  Region expected(int column, int row) const {
    return {first.x + column * stride, first.y + row * stride, first.width, first.height};
  }
};

// Covers objects from `min_height` up to the picture's own size, those that touch its edge included. A picture smaller
// than the window has no tiles.
std::vector<PyramidTile> plan_pyramid(const WindowShape& window, int width, int height, float min_height);

}  // namespace midfea
