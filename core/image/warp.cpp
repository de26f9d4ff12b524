#include "core/image/warp.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace midfea {
namespace {

// The Catmull-Rom value halfway between b and c, for each channel.
[[gnu::noinline]] void interpolate(const std::uint32_t* a, const std::uint32_t* b, const std::uint32_t* c,
                                   const std::uint32_t* d, int count, std::uint32_t* halfway) {
  const auto bytes = [](const std::uint32_t* pixels) { return reinterpret_cast<const std::uint8_t*>(pixels); };
  auto* __restrict result = reinterpret_cast<std::uint8_t*>(halfway);
  for (int i = 0; i < 4 * count; ++i) {
    const auto sum = static_cast<std::int16_t>(9 * (bytes(b)[i] + bytes(c)[i]) - bytes(a)[i] - bytes(d)[i] + 8);
    result[i] = static_cast<std::uint8_t>(std::min<std::int16_t>(std::max<std::int16_t>(sum >> 4, 0), 255));
  }
}

[[gnu::noinline]] void sample_row(const Image& source, int x, int y, int step_x, int step_y, int count,
                                  std::uint32_t* __restrict row) {
  const int width = source.width, last_x = width - 1, last_y = source.height - 1;
  const auto reflect = [](int at, int last) { return std::max(last - std::abs(last - std::abs(at)), 0); };
  for (int i = 0; i < count; ++i) {
    row[i] = reflect((y + i * step_y) >> 12, last_y) * width + reflect((x + i * step_x) >> 12, last_x);
  }
  const std::uint32_t* pixels = source.pixels.data();
  for (int i = 0; i < count; ++i) row[i] = pixels[row[i]];
}

}  // namespace

Warper::Warper(const Image& source) : width_(source.width), height_(source.height) {
  doubled_.resize(2 * width_ - 1, 2 * height_ - 1);
  const auto even_row = [&](int y) { return &doubled_.pixels[std::clamp(y, 0, height_ - 1) * 2 * doubled_.width]; };
  std::vector<std::uint32_t> padded(width_ + 3), halfway(width_);
  for (int y = 0; y < height_; ++y) {
    const std::uint32_t* row = &source.pixels[y * width_];
    std::copy_n(row, width_, padded.begin() + 1);
    padded[0] = row[0];
    padded[width_ + 1] = padded[width_ + 2] = row[width_ - 1];
    interpolate(padded.data(), &padded[1], &padded[2], &padded[3], width_, halfway.data());
    std::uint32_t* wide = even_row(y);
    for (int x = 0; x + 1 < width_; ++x) {
      wide[2 * x] = row[x];
      wide[2 * x + 1] = halfway[x];
    }
    wide[2 * width_ - 2] = row[width_ - 1];
  }
  for (int y = 0; y + 1 < height_; ++y) {
    interpolate(even_row(y - 1), even_row(y), even_row(y + 1), even_row(y + 2), doubled_.width,
                even_row(y) + doubled_.width);
  }
}

void Warper::warp(const Warp& warp, Image& result) const {
  result.resize(width_, height_);
  // Positions are in 4,096ths of a doubled pixel. The half-angle form needs no trigonometry, whose last bit differs
  // between targets.
  const double tilt = warp.tilt, scale = 2 * 4096 / ((1 + tilt * tilt) * warp.zoom);
  const double cosine = (1 - tilt * tilt) * scale, sine = 2 * tilt * scale;
  const double across = (warp.mirror ? -1 : 1) / static_cast<double>(warp.stretch);
  const auto whole = [](double value) { return static_cast<int>(std::lrint(value)); };
  for (int y = 0; y < height_; ++y) {
    const double u = -(width_ - 1) / 2.0 - warp.shift_x * width_, v = y - (height_ - 1) / 2.0 - warp.shift_y * height_;
    sample_row(doubled_, doubled_.width * 2048 + whole((cosine * u - sine * v) * across),
               doubled_.height * 2048 + whole(sine * u + cosine * v), whole(cosine * across), whole(sine), width_,
               &result.pixels[y * width_]);
  }
}

}  // namespace midfea
