#include "core/features/light_normalisation.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/math/simd.hpp"

namespace midfea {
namespace {

using simd::Ints;
using Levels = xsimd::batch<std::uint16_t>;

constexpr int most_passes = 4;
// Grey has this many levels for each of the picture's, so that dark faces keep their detail through the blur.
constexpr int fine = 64;

[[gnu::noinline]] void to_grey(const std::uint32_t* __restrict pixels, int count, std::uint16_t* __restrict grey) {
  for (int i = 0; i < count; ++i) {
    // One multiplication weighs red and blue, and sums them in its upper half.
    const std::uint32_t red_and_blue = ((pixels[i] & 0x00ff00ff) * (19 << 16 | 7)) >> 16;
    grey[i] = static_cast<std::uint16_t>(red_and_blue + (pixels[i] >> 8 & 255) * 38);
  }
}

[[gnu::noinline]] void blur_121(const std::uint16_t* before, const std::uint16_t* centre, const std::uint16_t* after,
                                int count, std::uint16_t* result) {
  for (int i = 0; i < count; i += Levels::size) {
    const Levels middle = Levels::load_unaligned(centre + i);
    const Levels sum = Levels::load_unaligned(before + i) + Levels::load_unaligned(after + i) + middle + middle;
    ((sum + Levels(2)) >> 2).store_unaligned(result + i);
  }
}

[[gnu::noinline]] void normalise_rows(const std::uint16_t* grey, const std::uint16_t* mean, int stride, int quads,
                                      float floor, float gain, std::int32_t* result) {
  const auto level = [&](Ints pixel, Ints local) {
    const auto ratio = simd::divide(xsimd::to_float(pixel - local), xsimd::to_float(pixel + local) + floor);
    return xsimd::clip(simd::round(ratio * gain + 64.0F), Ints(0), Ints(Maps::highest));
  };
  const auto pair = [&](int at) {
    const Ints pixels = simd::load(grey + at), locals = simd::load(mean + at);
    return level(pixels & 0xffff, locals & 0xffff) | level(pixels >> 16, locals >> 16) << 8;
  };
  for (int x = 0; x < quads; x += simd::lanes) simd::store(result + x, pair(2 * x) | pair(stride + 2 * x) << 16);
}

void halve_rows(const std::uint16_t* grey, int stride, int quads, std::int32_t* result) {
  const auto pair = [&](int at) { return (simd::load(grey + at) >> 7 & 127) | (simd::load(grey + at) >> 15 & 0x7f00); };
  for (int x = 0; x < quads; x += simd::lanes) simd::store(result + x, pair(2 * x) | pair(stride + 2 * x) << 16);
}

// Passes of [1 2 1] with gaps of 1, 2, 4... make a triangle, as two box blurs would. `planes` holds the grey picture
// and two planes to work in, and each row has a margin on both sides.
const std::uint16_t* local_mean(std::uint16_t* planes, int width, int height, int stride, int passes) {
  const int plane = stride * height;
  std::uint16_t *source = planes, *across = planes + plane, *mean = planes + 2 * plane;
  for (int gap = 1; gap < 1 << passes; gap *= 2, source = mean) {
    for (std::uint16_t* row = source; row < source + plane; row += stride) {
      std::fill_n(row - gap, gap, row[0]);
      std::fill_n(row + width, gap, row[width - 1]);
    }
    blur_121(source - gap, source, source + gap, plane, across);
    for (int y = 0; y < height; ++y) {
      blur_121(across + std::max(y - gap, 0) * stride, across + y * stride,
               across + std::min(y + gap, height - 1) * stride, width, mean + y * stride);
    }
  }
  return mean;
}

}  // namespace

LightNormalisation::LightNormalisation(const format::LightNormalisationSpec& spec) : spec_(spec) {
  check_model(spec.blur_passes <= most_passes && spec.floor >= 0.01F && spec.floor <= 1000 && spec.gain > 0 &&
                  spec.gain <= 10000,
              name());
}

Shape LightNormalisation::shape(Shape input) const { return {input.width / 2, input.height / 2, 4}; }

void LightNormalisation::run(const Image& picture, Maps& quads, StageScratch& scratch) const {
  const int width = picture.width, height = picture.height, margin = 1 << (most_passes - 1);
  const int stride = round_up(width + 2 * margin, Levels::size);
  std::uint16_t* grey = grown(scratch.levels, 3 * stride * height + 4 * Maps::row_multiple) + margin;
  for (int y = 0; y < height; ++y) to_grey(&picture.pixels[y * width], width, grey + y * stride);
  const std::uint16_t* mean = local_mean(grey, width, height, stride, spec_.blur_passes);

  quads.resize(shape({width, height}), 64);
  for (int y = 0; y < quads.height(); ++y) {
    const int at = 2 * y * stride;
    if (spec_.blur_passes == 0) {
      halve_rows(grey + at, stride, quads.width(), quads.row(0, y));
    } else {
      normalise_rows(grey + at, mean + at, stride, quads.width(), spec_.floor * fine, spec_.gain, quads.row(0, y));
    }
  }
}

StageView LightNormalisation::view(const Maps& quads) const {
  StageView view{"", name(), StageView::Kind::deviations, quads.width() * 2, quads.height() * 2, 1};
  for (int y = 0; y < view.height; ++y) {
    for (int x = 0; x < view.width; ++x) {
      view.data.push_back(static_cast<float>(quads.at(y % 2 * 2 + x % 2, x / 2, y / 2) - 64) / 64);
    }
  }
  return view;
}

}  // namespace midfea
