#include "cli/report/drawing.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/image/resampler.hpp"
#include "core/math/random.hpp"

namespace midfea::cli {
namespace {

using Colour = std::array<float, 3>;  // each from 0 to 1

constexpr int sheet_side = 960;
constexpr int gap = 3;
constexpr std::uint32_t gap_colour = 0xffc8c8c8;

float unit(float value) { return value > 0 ? std::min(value, 1.0F) : 0; }

std::uint32_t pack(const Colour& colour) {
  std::uint32_t pixel = 0xff000000;
  for (int i = 0; i < 3; ++i) pixel |= static_cast<std::uint32_t>(std::lround(255 * unit(colour[i]))) << (8 * i);
  return pixel;
}

Colour grey(float level) { return {level, level, level}; }

// From black through purple and orange to pale yellow, growing lighter all the way.
Colour glow(float level) {
  constexpr std::array<Colour, 5> stops{
      {{0, 0, 0.05F}, {0.3F, 0.1F, 0.45F}, {0.75F, 0.2F, 0.35F}, {1, 0.55F, 0.1F}, {1, 1, 0.7F}}};
  const float place = unit(level) * 4;
  const int below = std::min(static_cast<int>(place), 3);
  Colour colour{};
  for (int i = 0; i < 3; ++i)
    colour[i] = std::lerp(stops[below][i], stops[below + 1][i], place - static_cast<float>(below));
  return colour;
}

Colour colour_at(const StageView& view, std::size_t index, float peak) {
  const float value = view.data[index];
  const std::size_t area = static_cast<std::size_t>(view.width) * view.height;
  switch (view.kind) {
    case StageView::Kind::picture:
      return {value, view.data[index + area], view.data[index + 2 * area]};
    case StageView::Kind::deviations:
      return grey(0.5F + 0.5F * value / peak);
    case StageView::Kind::words: {
      Random random(std::lround(value));
      return {random.uniform(), random.uniform(), random.uniform()};
    }
    default:
      return glow(value / peak);
  }
}

void fill(Image& image, int left, int top, int width, int height, std::uint32_t pixel) {
  for (int y = top; y < top + height; ++y) {
    std::fill_n(&image.pixels[static_cast<std::size_t>(y) * image.width + left], width, pixel);
  }
}

}  // namespace

Image draw_maps(const StageView& view) {
  const int tiles = view.kind == StageView::Kind::picture ? 1 : view.channels;
  const double square = std::sqrt(static_cast<double>(tiles) * view.height / view.width);
  const int across = tiles <= 4 ? tiles : std::clamp(static_cast<int>(std::ceil(square * 1.3)), 1, tiles);
  const int down = (tiles + across - 1) / across;
  const int longest = std::max(view.width, view.height);
  const int zoom = std::max(1, std::min((longest < 16 ? 64 : 256) / longest, (sheet_side / across - gap) / view.width));
  const int step_x = view.width * zoom + gap;
  const int step_y = view.height * zoom + gap;

  float peak = 1e-20F;
  for (const float value : view.data) peak = std::max(peak, std::abs(value));
  Image sheet;
  sheet.resize(across * step_x - gap, down * step_y - gap);
  std::ranges::fill(sheet.pixels, gap_colour);
  std::size_t index = 0;
  for (int tile = 0; tile < tiles; ++tile) {
    for (int y = 0; y < view.height; ++y) {
      for (int x = 0; x < view.width; ++x) {
        fill(sheet, tile % across * step_x + x * zoom, tile / across * step_y + y * zoom, zoom, zoom,
             pack(colour_at(view, index++, peak)));
      }
    }
  }
  return sheet;
}

Image draw_heat(Image picture, const StageView& heat) {
  Image coarse;
  coarse.resize(heat.width, heat.height);
  std::ranges::transform(heat.data, coarse.pixels.begin(), [](float level) { return pack(grey(level)); });
  Image smooth;
  Resampler().resample(coarse.view(), {0, 0, static_cast<float>(heat.width), static_cast<float>(heat.height)},
                       picture.width, picture.height, smooth);
  const auto green = [](std::uint32_t pixel) { return static_cast<float>(pixel >> 8 & 0xff) / 255; };
  for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
    Colour colour = glow(green(smooth.pixels[i]));
    for (float& part : colour) part = 0.65F * part + 0.35F * green(picture.pixels[i]);
    picture.pixels[i] = pack(colour);
  }
  return picture;
}

Image draw_matrix(std::span<const float> values, int columns, int rows) {
  const int width = std::clamp(sheet_side / columns, 1, 24);
  const int height = std::clamp(sheet_side / 2 / rows, 1, 24);
  Image image;
  image.resize(columns * width, rows * height);
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x)
      fill(image, x * width, y * height, width, height, pack(glow(values[y * columns + x])));
  }
  return image;
}

}  // namespace midfea::cli
