#include "core/image/warp.hpp"

#include <algorithm>
#include <cmath>

namespace midfea {
namespace {

// The four channels 16 bits apart, so that one multiplication weighs them all.
std::uint64_t spread(std::uint32_t pixel) { return (pixel | std::uint64_t{pixel} << 24) & 0x00ff00ff00ff00ff; }

std::uint64_t mix(std::uint64_t a, std::uint64_t b, std::uint32_t share) {
  return (a * (256 - share) + b * share + 0x0080008000800080) >> 8 & 0x00ff00ff00ff00ff;
}

}  // namespace

void warp_image(const Image& source, const Warp& warp, Image& result) {
  const int width = source.width, height = source.height;
  result.resize(width, height);
  // The half-angle form needs no trigonometry, whose last bit differs between targets.
  const double tilt = warp.tilt, scale = 65536 / ((1 + tilt * tilt) * warp.zoom);
  const double cosine = (1 - tilt * tilt) * scale, sine = 2 * tilt * scale;
  const double across = (warp.mirror ? -1 : 1) / static_cast<double>(warp.stretch);
  const std::int64_t step_x = std::llrint(cosine * across), step_y = std::llrint(sine);
  const std::int64_t last_x = (width - 1) * 65536LL, last_y = (height - 1) * 65536LL;
  for (int y = 0; y < height; ++y) {
    const double u = -(width - 1) / 2.0 - warp.shift_x * width, v = y - (height - 1) / 2.0 - warp.shift_y * height;
    std::int64_t from_x = last_x / 2 + std::llrint((cosine * u - sine * v) * across);
    std::int64_t from_y = last_y / 2 + std::llrint(sine * u + cosine * v);
    std::uint32_t* row = &result.pixels[static_cast<std::size_t>(y) * width];
    for (int x = 0; x < width; ++x, from_x += step_x, from_y += step_y) {
      const auto at_x = static_cast<std::uint32_t>(std::clamp<std::int64_t>(from_x, 0, last_x) >> 8);
      const auto at_y = static_cast<std::uint32_t>(std::clamp<std::int64_t>(from_y, 0, last_y) >> 8);
      const std::uint32_t share_x = at_x & 255, share_y = at_y & 255, right = share_x != 0 ? 1 : 0;
      const std::uint32_t* top = &source.pixels[(at_y >> 8) * width + (at_x >> 8)];
      const std::uint32_t* bottom = top + (share_y != 0 ? width : 0);
      const std::uint64_t mixed = mix(mix(spread(top[0]), spread(top[right]), share_x),
                                      mix(spread(bottom[0]), spread(bottom[right]), share_x), share_y);
      row[x] = static_cast<std::uint32_t>(mixed | mixed >> 24);
    }
  }
}

}  // namespace midfea
