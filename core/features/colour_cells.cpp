#include "core/features/colour_cells.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/math/accumulators.hpp"

namespace midfea {
float knob(const char* name, float fallback) {
  const char* v = std::getenv(name);
  return v ? std::atof(v) : fallback;
}
namespace {

using simd::Floats;
using simd::Ints;

[[gnu::noinline]] float mean_brightness(const Image& picture) {
  std::uint32_t sum = 0;
  for (const std::uint32_t pixel : picture.pixels) sum += (pixel & 255) + (pixel >> 8 & 255) + (pixel >> 16 & 255);
  return static_cast<float>(sum) / static_cast<float>(picture.pixels.size());
}

void split_columns(const std::uint32_t* __restrict pixels, int pairs, std::int32_t* __restrict even,
                   std::int32_t* __restrict odd) {
  for (int x = 0; x < pairs; ++x) {
    even[x] = static_cast<std::int32_t>(pixels[2 * x]);
    odd[x] = static_cast<std::int32_t>(pixels[2 * x + 1]);
  }
}

Ints pack(Floats a, Floats b, Floats c, Floats d) {
  const auto level = [](Floats value) { return xsimd::clip(simd::round(value), Ints(0), Ints(Maps::highest)); };
  return level(a) | level(b) << 8 | level(c) << 16 | level(d) << 24;
}

// `corners` holds the four pixels of each cell, in four rows of `length`.
[[gnu::noinline]] void describe_cells(const std::int32_t* corners, int length, int width, float exposure,
                                      std::int32_t* means, std::int32_t* spreads) {
  static const float kl = knob("KL", 100), kc = knob("KC", 150), ks = knob("KS", 100), kcs = knob("KCS", 300),
                     kf = knob("KF", 0.3F), kroot = knob("KROOT", 0.15F), ksat = knob("KSAT", 100),
                     kdir = knob("KDIR", 100);
  for (int x = 0; x < width; x += simd::lanes) {
    Ints light[4], red_green[4], yellow_blue[4];
    simd::unrolled<4>([&](int i) {
      const Ints pixel = simd::load(corners + i * length + x);
      const Ints red = pixel & 255, green = pixel >> 8 & 255, blue = pixel >> 16 & 255;
      light[i] = red + green + blue;
      red_green[i] = red - green;
      yellow_blue[i] = red + green - blue - blue;
    });
    const auto sum = [](const Ints* v) { return xsimd::to_float(v[0] + v[1] + v[2] + v[3]); };
    const auto across = [](const Ints* v) {
      return xsimd::to_float(xsimd::abs(v[0] - v[1]) + xsimd::abs(v[2] - v[3]));
    };
    const auto down = [](const Ints* v) { return xsimd::to_float(xsimd::abs(v[0] - v[2]) + xsimd::abs(v[1] - v[3])); };
    const Floats brightness = sum(light);
    const Floats per_light = 1.0F / (brightness + 4 * kf * exposure);
    Floats a = sum(red_green) * per_light * 1.732F, b = sum(yellow_blue) * per_light;
    const Floats chroma = xsimd::sqrt(a * a + b * b);
    const Floats squeeze = kc * 0.5F / (chroma + kroot);
    const auto root = [&](Floats v) { return xsimd::sqrt(v * per_light); };
    simd::store(means + x, pack(kl * brightness / (brightness + 4 * exposure), a * squeeze * 0.8F + 64.0F,
                                b * squeeze * 0.8F + 64.0F, ksat * chroma / (chroma + kroot)));
    simd::store(spreads + x, pack(ks * root(across(light)), kdir * root(down(light)),
                                  kcs * 0.5F * root(across(red_green) + down(red_green)),
                                  kcs * 0.38F * root(across(yellow_blue) + down(yellow_blue))));
  }
}

}  // namespace

Shape ColourCells::shape(Shape input) const { return {input.width / 2, input.height / 2, 8}; }

void ColourCells::run(const Image& picture, Maps& cells, StageScratch& scratch) const {
  cells.resize(shape({picture.width, picture.height}));
  const int length = cells.stride();
  std::int32_t* corners = grown(scratch.sums, 4 * length);
  const float exposure = mean_brightness(picture) + 6;
  for (int y = 0; y < cells.height(); ++y) {
    for (int half = 0; half < 2; ++half) {
      split_columns(&picture.pixels[(2 * y + half) * picture.width], cells.width(), corners + 2 * half * length,
                    corners + (2 * half + 1) * length);
    }
    describe_cells(corners, length, cells.width(), exposure, cells.row(0, y), cells.row(1, y));
  }
}

}  // namespace midfea
