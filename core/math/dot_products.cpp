#include "core/math/dot_products.hpp"

#include <algorithm>

#include "core/math/accumulators.hpp"

namespace midfea {
namespace {

using simd::Ints;

constexpr int tile_weights = 2;

template <typename Sum, int tile_features>
[[gnu::noinline]] void dot_tile(const std::uint8_t* const* features, const std::int8_t* const* weights, int start,
                                int end, std::int32_t* results) {
  Sum tile[tile_features][tile_weights];
  const std::uint8_t* rows[tile_features];
  std::copy_n(features, tile_features, rows);
  const std::int8_t *first = weights[0], *second = weights[1];
#pragma GCC unroll 1
  for (int i = start; i < end; i += simd::Bytes::size) {
    simd::unrolled<Sum::parts>([&](int part) {
      const Ints left = Sum::weight_part(simd::load(first + i), part);
      const Ints right = Sum::weight_part(simd::load(second + i), part);
      simd::unrolled<tile_features>([&](int f) {
        const Ints activations = Sum::activation_part(simd::load(rows[f] + i), part);
        tile[f][0].add(activations, left);
        tile[f][1].add(activations, right);
      });
    });
  }
  simd::unrolled<tile_features * tile_weights>(
      [&](int i) { results[i] = xsimd::reduce_add(tile[i / tile_weights][i % tile_weights].total(0)); });
}

template <typename Sum>
void dot_all(std::span<const std::uint8_t* const> features, std::span<const std::int8_t* const> weights, int start,
             int length, std::int32_t* results) {
  constexpr std::size_t tile_features = 4;
  for (std::size_t f = 0; f < features.size();) {
    const std::size_t rows = features.size() - f >= tile_features ? tile_features : 1;
    for (std::size_t w = 0; w < weights.size(); w += tile_weights) {
      const std::size_t columns = std::min<std::size_t>(tile_weights, weights.size() - w);
      const std::int8_t* pair[tile_weights] = {weights[w], weights[w + columns - 1]};
      std::int32_t tile[tile_features * tile_weights];
      (rows == 1 ? dot_tile<Sum, 1> : dot_tile<Sum, tile_features>)(&features[f], pair, start, start + length, tile);
      for (std::size_t r = 0; r < rows; ++r) {
        std::copy_n(tile + r * tile_weights, columns, results + (f + r) * weights.size() + w);
      }
    }
    f += rows;
  }
}

}  // namespace

void dot_products(std::span<const std::uint8_t* const> features, std::span<const std::int8_t* const> weights, int start,
                  int length, std::int32_t* results) {
  if (simd::has_quad_dot()) return dot_all<simd::QuadSum>(features, weights, start, length, results);
  using Sum = std::conditional_t<simd::has_byte_dot, simd::ByteSum, simd::ShortSum>;
  dot_all<Sum>(features, weights, start, length, results);
}

std::int32_t zero_product(const std::int8_t* weights, int length) {
  simd::ByteSum total;
  for (int i = 0; i < length; i += simd::Bytes::size)
    total.add(Ints(feature_zero * 0x01010101), simd::load(weights + i));
  return xsimd::reduce_add(total.sum);
}

float squared_length(const std::uint8_t* levels, int count) {
  simd::ByteSum squares;
  for (int i = 0; i < count; i += simd::Bytes::size) {
    const auto bytes = xsimd::batch<std::int8_t>::load_unaligned(reinterpret_cast<const std::int8_t*>(levels + i));
    const auto magnitudes = simd::as<simd::Ints>(xsimd::abs(bytes - std::int8_t{feature_zero}));
    squares.add(magnitudes, magnitudes);
  }
  return static_cast<float>(static_cast<std::uint32_t>(xsimd::reduce_add(squares.sum)));
}

}  // namespace midfea
