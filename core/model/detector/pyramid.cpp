#include "core/model/detector/pyramid.hpp"

#include <algorithm>
#include <cmath>

#include "core/model/detector/detection.hpp"

namespace midfea {
namespace {

constexpr int stride = WindowShape::stride;
// Windows along a tile's side. It bounds the scratch memory whatever the picture's size.
constexpr int tile_windows = 128;

// The windows along one side of a level. The outermost expect an object that overhangs the edge by up to a stride.
struct Axis {
  int count;
  float first_centre;

  Axis(float extent, float object)
      : count(static_cast<int>(std::floor((extent - object) / stride)) + 3),
        first_centre((extent - (count - 1) * stride) / 2) {}
};

}  // namespace

std::vector<PyramidTile> plan_pyramid(const WindowShape& window, int width, int height, float min_height) {
  std::vector<PyramidTile> tiles;
  if (width < window.width || height < window.height) return tiles;
  const int seen_width = window.width + 2 * WindowShape::surround;
  const int seen_height = window.height + 2 * WindowShape::surround;
  // `pixel` is the size of the network's pixel in the source.
  for (float pixel = min_height / window.object_height;; pixel *= pyramid_step) {
    if (window.object_width * pixel > width * pyramid_step || window.object_height * pixel > height * pyramid_step) {
      return tiles;
    }
    const Axis across(width / pixel, window.object_width), down(height / pixel, window.object_height);
    for (int row = 0; row < down.count; row += tile_windows) {
      for (int column = 0; column < across.count; column += tile_windows) {
        const float x = (across.first_centre + column * stride) * pixel, y = (down.first_centre + row * stride) * pixel;
        PyramidTile& tile = tiles.emplace_back();
        tile.width = seen_width + (std::min(tile_windows, across.count - column) - 1) * stride;
        tile.height = seen_height + (std::min(tile_windows, down.count - row) - 1) * stride;
        tile.region = {x - seen_width * pixel / 2, y - seen_height * pixel / 2, tile.width * pixel,
                       tile.height * pixel};
        tile.first = box_around(x, y, window.object_width * pixel, window.object_height * pixel);
        tile.stride = stride * pixel;
      }
    }
  }
}

}  // namespace midfea
