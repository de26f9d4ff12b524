#include "core/image/pixel_formats.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace midfea {
namespace {

constexpr std::uint32_t opaque_bits = 0xff000000;

void convert_yuv(const ImageView& source, const std::uint32_t* __restrict pixels, int count,
                 std::uint32_t* __restrict rgb) {
  const double red_share = source.bt709 ? 0.2126 : 0.299, blue_share = source.bt709 ? 0.0722 : 0.114;
  const double green_share = 1 - red_share - blue_share;
  const double chroma = source.full_range ? 2 : 2 * 255.0 / 224;
  const auto fixed = [](double factor) { return static_cast<int>(std::lrint(factor * 4096)); };
  const int black = source.full_range ? 0 : 16, luma_gain = fixed(source.full_range ? 1 : 255.0 / 219);
  const int red_v = fixed(chroma * (1 - red_share)), blue_u = fixed(chroma * (1 - blue_share));
  const int green_u = fixed(chroma * (1 - blue_share) * blue_share / green_share);
  const int green_v = fixed(chroma * (1 - red_share) * red_share / green_share);
  const auto level = [](int value) { return static_cast<std::uint32_t>(std::min(std::max(value >> 12, 0), 255)); };
  for (int i = 0; i < count; ++i) {
    const int luma = (static_cast<int>(pixels[i] & 255) - black) * luma_gain + 2048;
    const int u = static_cast<int>(pixels[i] >> 8 & 255) - 128, v = static_cast<int>(pixels[i] >> 16 & 255) - 128;
    rgb[i] = level(luma + red_v * v) | level(luma - green_u * u - green_v * v) << 8 | level(luma + blue_u * u) << 16 |
             opaque_bits;
  }
}

}  // namespace

void spread_grey(const std::uint8_t* __restrict grey, int count, std::uint32_t* __restrict pixels) {
  for (int i = 0; i < count; ++i) pixels[i] = grey[i] * 0x010101U;
}

void spread_rgb(const std::uint8_t* __restrict rgb, int count, std::uint32_t* __restrict pixels) {
  for (int i = 0; i < count; ++i) std::memcpy(pixels + i, rgb + i * 3, 4);
}

void spread_i420(const std::uint8_t* __restrict luma, const std::uint8_t* __restrict u,
                 const std::uint8_t* __restrict v, int pairs, std::uint32_t* __restrict pixels) {
  for (int i = 0; i < pairs; ++i) {
    std::uint16_t two = 0;
    std::memcpy(&two, luma + 2 * i, 2);
    const std::uint32_t chroma = u[i] << 8 | v[i] << 16;
    pixels[2 * i] = (two & 255U) | chroma;
    pixels[2 * i + 1] = (two >> 8U) | chroma;
  }
}

void spread_nv12(const std::uint8_t* __restrict luma, const std::uint8_t* __restrict uv, int pairs,
                 std::uint32_t* __restrict pixels) {
  for (int i = 0; i < pairs; ++i) {
    std::uint16_t two = 0, chroma = 0;
    std::memcpy(&two, luma + 2 * i, 2);
    std::memcpy(&chroma, uv + 2 * i, 2);
    pixels[2 * i] = (two & 255U) | chroma << 8U;
    pixels[2 * i + 1] = (two >> 8U) | chroma << 8U;
  }
}

void lay_over_white(const std::uint8_t* __restrict rgba, int count, std::uint8_t* __restrict opaque) {
  for (int i = 0; i < count; ++i) {
    std::uint32_t pixel = 0;
    std::memcpy(&pixel, rgba + i * 4, 4);
    // Two channels at a time: the ink, 255 - level, times alpha / 255, rounded.
    const auto thinned = [alpha = pixel >> 24](std::uint32_t ink) {
      const std::uint32_t product = (ink & 0x00ff00ff) * alpha + 0x00800080;
      return (product + (product >> 8 & 0x00ff00ff)) >> 8 & 0x00ff00ff;
    };
    pixel = ~(thinned(~pixel) | thinned(~pixel >> 8) << 8);
    std::memcpy(opaque + i * 4, &pixel, 4);
  }
}

void convert_to_rgb(const ImageView& source, const std::uint32_t* __restrict pixels, int count,
                    std::uint32_t* __restrict rgb) {
  if (source.format == PixelFormat::i420 || source.format == PixelFormat::nv12) {
    convert_yuv(source, pixels, count, rgb);
  } else if (source.format == PixelFormat::bgra || source.format == PixelFormat::bgrx) {
    for (int i = 0; i < count; ++i) {
      rgb[i] = (pixels[i] >> 16 & 255) | (pixels[i] & 0xff00) | (pixels[i] & 255) << 16 | opaque_bits;
    }
  } else {
    for (int i = 0; i < count; ++i) rgb[i] = pixels[i] | opaque_bits;
  }
}

}  // namespace midfea
