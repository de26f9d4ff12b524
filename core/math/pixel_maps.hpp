#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/math/maps.hpp"

namespace midfea {

// Activations from 0 to 127, position by position. A deep network's maps are small and have hundreds of channels, so
// its kernels run across channels, where those for Maps run across a row.
struct PixelMaps {
  // A kernel may read and write this far past the last position.
  static constexpr int slack = 64;

  Shape shape;
  int zero = 0;   // the activation that stands for 0
  int pitch = 0;  // bytes from one position to the next
  std::vector<std::uint8_t> levels;

  // Keeps its memory. There is room for one more position, since kernels take them in pairs.
  void resize(Shape new_shape, int new_zero, int new_pitch) {
    shape = new_shape;
    zero = new_zero;
    pitch = new_pitch;
    const std::size_t needed = (static_cast<std::size_t>(shape.width) * shape.height + 1) * pitch + slack;
    if (levels.size() < needed) levels.resize(needed);
  }

  std::uint8_t* at(int x, int y) { return &levels[static_cast<std::size_t>(y * shape.width + x) * pitch]; }
  const std::uint8_t* at(int x, int y) const { return &levels[static_cast<std::size_t>(y * shape.width + x) * pitch]; }
};

}  // namespace midfea
