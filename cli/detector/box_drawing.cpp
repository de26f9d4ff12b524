#include "cli/detector/box_drawing.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "core/image/resampler.hpp"

namespace midfea::cli {
namespace {

constexpr std::uint32_t black = 0xff000000;
constexpr std::uint32_t yellow = 0xff00e0ff;

void fill(const Region& region, std::uint32_t colour, Image& image) {
  const auto column = [&](float x) { return std::clamp<long>(std::lround(x), 0, image.width); };
  const auto row = [&](float y) { return std::clamp<long>(std::lround(y), 0, image.height); };
  for (long y = row(region.y); y < row(region.y + region.height); ++y) {
    std::uint32_t* pixels = &image.pixels[y * image.width];
    std::fill(pixels + column(region.x), pixels + column(region.x + region.width), colour);
  }
}

// Inside the box, so that it shows at the picture's edge too.
void outline(const Region& box, float thickness, std::uint32_t colour, Image& image) {
  fill({box.x, box.y, box.width, thickness}, colour, image);
  fill({box.x, box.y + box.height - thickness, box.width, thickness}, colour, image);
  fill({box.x, box.y, thickness, box.height}, colour, image);
  fill({box.x + box.width - thickness, box.y, thickness, box.height}, colour, image);
}

}  // namespace

Image draw_boxes(const ImageView& picture, std::span<const Detection> found) {
  Image image;
  Resampler().resample(picture, whole(picture), picture.width, picture.height, image);
  const float line = std::max(2, std::max(image.width, image.height) / 400);
  for (const auto& [box, score] : found) {
    outline(box, line * 1.5F, black, image);
    outline(box, line, yellow, image);
    fill({box.x, box.y, box.width * score, line * 3}, yellow, image);
  }
  return image;
}

}  // namespace midfea::cli
