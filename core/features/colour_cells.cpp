#include "core/features/colour_cells.hpp"

#include "core/math/accumulators.hpp"

namespace midfea {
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

// One opponent channel at the four pixels of a cell.
struct Corners {
  Ints values[4];

  Floats sum() const { return xsimd::to_float(values[0] + values[1] + values[2] + values[3]); }
  Floats across() const {
    return xsimd::to_float(xsimd::abs(values[0] - values[1]) + xsimd::abs(values[2] - values[3]));
  }
  Floats down() const { return xsimd::to_float(xsimd::abs(values[0] - values[2]) + xsimd::abs(values[1] - values[3])); }
  Floats twist() const { return xsimd::to_float(xsimd::abs(values[0] - values[1] - values[2] + values[3])); }
};

Ints pack_levels(Floats a, Floats b, Floats c, Floats d) {
  const auto level = [](Floats value) { return xsimd::clip(simd::round(value), Ints(0), Ints(Maps::highest)); };
  return level(a) | level(b) << 8 | level(c) << 16 | level(d) << 24;
}

// `pixels` holds the four corners of each cell, in four rows of `length`. The factors fill the range of levels and
// weigh the channels against each other. They are part of the model format.
[[gnu::noinline]] void describe_cells(const std::int32_t* pixels, int length, int width, float exposure,
                                      std::int32_t* first_group, std::int32_t* second_group) {
  for (int x = 0; x < width; x += simd::lanes) {
    Corners light, red_green, yellow_blue;
    simd::unrolled<4>([&](int i) {
      const Ints pixel = simd::load(pixels + i * length + x);
      const Ints red = pixel & 255, green = pixel >> 8 & 255, blue = pixel >> 16 & 255;
      light.values[i] = red + green + blue;
      red_green.values[i] = red - green;
      yellow_blue.values[i] = red + green - blue - blue;
    });
    // The picture's exposure in the divisor keeps the colour noise of dark cells down.
    const Floats brightness = light.sum(), per_light = simd::divide(1.0F, brightness + 1.2F * exposure);
    const Floats red = red_green.sum() * per_light * 1.732F, yellow = yellow_blue.sum() * per_light;
    // Saturation is compressed and hue kept, since most things differ by faint colours.
    const Floats squeeze = simd::divide(120.0F, simd::square_root(red * red + yellow * yellow) + 0.35F);
    const auto spread = [&](Floats differences, float factor) {
      return factor * simd::square_root(differences * per_light);
    };
    const Floats lightness = simd::divide(100.0F * brightness, brightness + 4 * exposure);
    simd::store(first_group + x,
                pack_levels(lightness, red * squeeze + 64.0F, yellow * squeeze + 64.0F, spread(light.twist(), 170)));
    simd::store(second_group + x, pack_levels(spread(light.across(), 170), spread(light.down(), 170),
                                              spread(red_green.across() + red_green.down(), 200),
                                              spread(yellow_blue.across() + yellow_blue.down(), 150)));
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
