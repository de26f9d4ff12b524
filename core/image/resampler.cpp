#include "core/image/resampler.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/image/pixel_formats.hpp"
#include "core/math/accumulators.hpp"
#include "core/math/maps.hpp"

namespace midfea {
namespace {

using simd::Ints;
using simd::Shorts;

// Rows are resized a band at a time: blended down, turned, blended again and turned back, all within the cache.
constexpr int band_rows = 16;
constexpr int vector_bytes = simd::Bytes::size;

// Both sides of the block are multiples of 16.
[[gnu::noinline]] void transpose(const std::uint32_t* source, int rows, int columns, std::uint32_t* result) {
  for (int y = 0; y < rows; y += simd::lanes) {
    for (int x = 0; x < columns; x += simd::lanes) {
      simd::Floats square[simd::lanes];
      simd::unrolled<simd::lanes>(
          [&](int i) { square[i] = simd::as<simd::Floats>(simd::load(source + (y + i) * columns + x)); });
      xsimd::transpose(square, square + simd::lanes);
      simd::unrolled<simd::lanes>([&](int i) { simd::store(result + (x + i) * rows + y, simd::as<Ints>(square[i])); });
    }
  }
}

// `bytes` is at least a vector, so the last one can overlap the one before it and nothing is read past the end.
template <int taps>
[[gnu::noinline]] bool blend_lines(const std::uint8_t* first, std::size_t stride, const int* lines,
                                   const std::int16_t* weights, int bytes, std::uint8_t* result) {
  const std::uint8_t* sources[taps];
  Shorts factors[taps];
  simd::unrolled<taps>([&](int t) {
    sources[t] = first + lines[t] * stride;
    factors[t] = Shorts(weights[t]);
  });
  Ints shared(-1);
  const auto blend_at = [&](int i) {
    // The odd bytes' sum is what is left of the sum of whole 16-bit words, which saves a mask for each tap.
    Shorts whole(0), odd(0);
    simd::unrolled<taps>([&](int t) {
      const Ints quad = simd::load(sources[t] + i);
      shared &= quad;
      whole += simd::as<Shorts>(quad) * factors[t];
      odd += simd::odd_unsigned(quad) * factors[t];
    });
    const Ints even = simd::as<Ints>(whole - (odd << 8) + Shorts(128));
    simd::store(result + i,
                simd::as<Ints>(simd::odd_unsigned(even)) | (simd::as<Ints>(odd + Shorts(128)) & ~0x00ff00ff));
  };
  for (int i = 0; i + vector_bytes <= bytes; i += vector_bytes) blend_at(i);
  if (bytes % vector_bytes != 0) blend_at(bytes - vector_bytes);
  return xsimd::all((shared >> 24) == Ints(-1));
}

std::uint8_t* bytes_of(std::uint32_t* pixels) { return reinterpret_cast<std::uint8_t*>(pixels); }

}  // namespace

// A result pixel is a box, at least one source pixel wide, over the source's steps.
void Resampler::plan(double start, double extent, int limit, int count, std::vector<Taps>& taps) {
  taps.resize(count);
  const double step = extent / count, box = std::max(step, 1.0), per_pixel = 256 / box;
  for (int i = 0; i < count; ++i) {
    const double low = start + (i + 0.5) * step - box / 2;
    const int first = static_cast<int>(std::floor(low)), end = static_cast<int>(std::ceil(low + box));
    const bool sampled = end - first > most_taps;
    Taps& pixel = taps[i];
    pixel.count = 0;
    for (int t = 0, covered = 0; t < std::min(end - first, most_taps); ++t) {
      const int line = sampled ? static_cast<int>(std::floor(low + (t + 0.5) * box / most_taps)) : first + t;
      const int upto = sampled ? (t + 1) * 256 / most_taps
                               : static_cast<int>(std::lrint(std::min((line + 1 - low) * per_pixel, 256.0)));
      if (upto == covered) continue;
      pixel.lines[pixel.count] = std::clamp(line, 0, limit - 1);
      pixel.weights[pixel.count++] = static_cast<std::int16_t>(upto - covered);
      covered = upto;
    }
  }
}

// Returns whether every fourth byte of the source was 255.
bool Resampler::blend(const std::uint8_t* first, std::size_t stride, const Taps& taps, int bytes,
                      std::uint8_t* result) {
  static constexpr decltype(&blend_lines<1>) kernels[most_taps] = {blend_lines<1>, blend_lines<2>, blend_lines<3>,
                                                                   blend_lines<4>, blend_lines<5>, blend_lines<6>,
                                                                   blend_lines<7>, blend_lines<8>};
  if (bytes >= vector_bytes) return kernels[taps.count - 1](first, stride, taps.lines, taps.weights, bytes, result);

  std::uint8_t padded[most_taps][vector_bytes], blended[vector_bytes];
  std::memset(padded, 255, sizeof(padded));
  static constexpr int in_order[most_taps] = {0, 1, 2, 3, 4, 5, 6, 7};
  for (int t = 0; t < taps.count; ++t) std::memcpy(padded[t], first + taps.lines[t] * stride, bytes);
  const bool opaque = kernels[taps.count - 1](padded[0], vector_bytes, in_order, taps.weights, vector_bytes, blended);
  std::memcpy(result, blended, bytes);
  return opaque;
}

void Resampler::blend_over_white(const std::uint8_t* first, std::size_t stride, const Taps& taps, int count,
                                 std::uint32_t* result) {
  Taps flattened = taps;
  line_.resize(std::max(line_.size(), static_cast<std::size_t>(most_taps) * count * 4));
  for (int t = 0; t < taps.count; ++t) {
    lay_over_white(first + taps.lines[t] * stride, count, &line_[static_cast<std::size_t>(t) * count * 4]);
    flattened.lines[t] = t;
  }
  blend(line_.data(), static_cast<std::size_t>(count) * 4, flattened, count * 4, bytes_of(result));
}

// Leaves a word a pixel, its channels still in the source's order and colour space.
void Resampler::blend_row(const ImageView& source, int left, int count, int y, std::uint32_t* result) {
  const auto& [data, stride] = source.planes[0];
  const auto blend_plane = [&](int plane, const Taps& taps, int from, int bytes, std::uint8_t* into) {
    blend(source.planes[plane].data + from, source.planes[plane].stride, taps, bytes, into);
  };
  std::uint8_t* line = line_.data();
  std::uint8_t* chroma = line + count + 1;
  const int pairs = (count + 1) / 2;
  switch (source.format) {
    case PixelFormat::grey:
      blend_plane(0, rows_[y], left, count, line);
      return spread_grey(line, count, result);
    case PixelFormat::rgb:
      blend_plane(0, rows_[y], left * 3, count * 3, line);
      return spread_rgb(line, count, result);
    case PixelFormat::i420:
      blend_plane(0, rows_[y], left, count, line);
      blend_plane(1, chroma_rows_[y], left / 2, pairs, chroma);
      blend_plane(2, chroma_rows_[y], left / 2, pairs, chroma + pairs);
      return spread_i420(line, chroma, chroma + pairs, pairs, result);
    case PixelFormat::nv12:
      blend_plane(0, rows_[y], left, count, line);
      blend_plane(1, chroma_rows_[y], left, pairs * 2, chroma);
      return spread_nv12(line, chroma, pairs, result);
    default:
      const bool opaque = blend(data + left * 4, stride, rows_[y], count * 4, bytes_of(result));
      const bool has_alpha = source.format == PixelFormat::rgba || source.format == PixelFormat::bgra;
      if (has_alpha && !opaque) blend_over_white(data + left * 4, stride, rows_[y], count, result);
  }
}

void Resampler::resample(const ImageView& source, Region region, int width, int height, Image& result, bool mirror) {
  plan(region.y, region.height, source.height, height, rows_);
  plan(region.x, region.width, source.width, width, columns_);
  int left = columns_.front().lines[0];
  if (source.format == PixelFormat::i420 || source.format == PixelFormat::nv12) {
    plan(region.y / 2, region.height / 2, (source.height + 1) / 2, height, chroma_rows_);
    left -= left % 2;
  }
  const int count = columns_.back().lines[columns_.back().count - 1] + 1 - left;
  for (Taps& taps : columns_) std::for_each_n(taps.lines, taps.count, [left](int& line) { line -= left; });
  if (mirror) std::ranges::reverse(columns_);

  const int band_width = round_up(count + 1, band_rows), result_width = round_up(width, band_rows);
  line_.resize(std::max(line_.size(), static_cast<std::size_t>(band_width) * 4));
  band_.resize(std::max<std::size_t>(band_.size(), std::max(band_width, result_width) * band_rows));
  turned_.resize(band_.size());
  narrowed_.resize(band_.size());
  result.resize(width, height);
  for (int top = 0; top < height; top += band_rows) {
    const int rows = std::min(band_rows, height - top);
    for (int y = 0; y < rows; ++y) blend_row(source, left, count, top + y, &band_[y * band_width]);
    transpose(band_.data(), band_rows, band_width, turned_.data());
    for (int x = 0; x < width; ++x) {
      blend(bytes_of(turned_.data()), band_rows * 4, columns_[x], band_rows * 4, bytes_of(&narrowed_[x * band_rows]));
    }
    transpose(narrowed_.data(), result_width, band_rows, band_.data());
    for (int y = 0; y < rows; ++y) {
      convert_to_rgb(source, &band_[y * result_width], width,
                     &result.pixels[static_cast<std::size_t>(top + y) * width]);
    }
  }
}

}  // namespace midfea
