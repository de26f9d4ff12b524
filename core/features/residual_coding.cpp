#include "core/features/residual_coding.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>

#include "core/math/dot_products.hpp"
#include "core/math/simd.hpp"

namespace midfea {
namespace {

// A word is divided by its length plus this share of the mean length, so that a rare word's noise stays small.
constexpr float softening = 0.3F;
// The root mean square of the levels: few features are over five times it.
constexpr float typical_level = 11;

}  // namespace

[[gnu::noinline]] void subtract_words(const std::int32_t* __restrict counts, std::span<const std::int32_t> words,
                                      int channels, std::int32_t* __restrict sums) {
  for (const std::int32_t* word = words.data(); word < words.data() + words.size();
       word += channels, sums += channels) {
    const std::int32_t count = *counts++;
    for (int c = 0; c < channels; c += 4)
      simd::store_four(sums + c, simd::load_four(sums + c) - simd::load_four(word + c) * count);
  }
}

[[gnu::noinline]] void normalise_residuals(const std::int32_t* __restrict residuals, int words, int channels,
                                           std::uint8_t* __restrict levels, StageScratch& scratch) {
  const int count = words * channels;
  float* lengths = grown(scratch.reals[0], words);
  float* __restrict scales = grown(scratch.reals[1], count);
  float softener = 1e-3F, squares = 1e-6F;
  for (int w = 0; w < words; ++w) {
    // The squared length of the roots is a sum of integers, and so the same in any order.
    simd::Four sum(0);
    for (int c = 0; c < channels; c += 4) sum += xsimd::abs(simd::load_four(residuals + w * channels + c));
    lengths[w] = std::sqrt(static_cast<float>(xsimd::reduce_add(sum)));
    softener += lengths[w] * (softening / static_cast<float>(words));
  }
  for (int w = 0; w < words; ++w) {
    const float evened = lengths[w] / (lengths[w] + softener);
    squares += evened * evened;
  }
  const float cell_scale = typical_level * std::sqrt(static_cast<float>(count) / squares);
  for (int w = 0; w < words; ++w) {
    const xsimd::make_sized_batch_t<float, 4> scale(cell_scale / (lengths[w] + softener));
    for (int c = 0; c < channels; c += 4) scale.store_unaligned(scales + w * channels + c);
  }
  for (int i = 0; i < count; ++i) {
    const float root = std::sqrt(static_cast<float>(std::abs(residuals[i]))) * scales[i];
    const int level = std::min(std::bit_cast<std::int32_t>(root + simd::rounder) - simd::rounder_bits, 63);
    levels[i] = static_cast<std::uint8_t>(feature_zero + (residuals[i] < 0 ? -level : level));
  }
}

}  // namespace midfea
