#include "core/features/vector_quantisation.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "core/base/error.hpp"
#include "core/math/accumulators.hpp"

namespace midfea {
namespace {

using simd::Ints;

constexpr int batch_words = 64;

// A key is a word's closeness above its number, so one maximum finds both.
template <int neighbours>
[[gnu::noinline]] void keep_best(const std::int32_t* sums, std::span<const std::int32_t> keys, int index_bits,
                                 int width, std::int32_t* best) {
  const int length = Convolution::row_length(width);
  for (int x = 0; x < width; x += 2 * simd::lanes) {
    Ints top[2][neighbours];
    const auto place = [&](int i) { return best + i / 2 * length + x + i % 2 * simd::lanes; };
    simd::unrolled<2 * neighbours>([&](int i) { top[i % 2][i / 2] = simd::load(place(i)); });
    const std::int32_t* sum = sums + x;
    for (const std::int32_t word_key : keys) {
      simd::unrolled<2>([&](int half) {
        Ints key = (simd::load(sum + half * simd::lanes) << index_bits) + word_key;
        simd::unrolled<neighbours>([&](int rank) {
          const Ints loser = xsimd::min(top[half][rank], key);
          top[half][rank] = xsimd::max(top[half][rank], key);
          key = loser;
        });
      });
      sum += length;
    }
    simd::unrolled<2 * neighbours>([&](int i) { simd::store(place(i), top[i % 2][i / 2]); });
  }
}

}  // namespace

VectorQuantisation::VectorQuantisation(std::span<const std::int8_t> words, int channels, int neighbours)
    : words_(static_cast<int>(std::min<std::size_t>(words.size() / channels, most_words + 1))),
      neighbours_(neighbours),
      index_bits_(std::bit_width(static_cast<unsigned>(words_))) {
  check_model(channels % 4 == 0 && words.size() == words_ * channels && words_ <= most_words && neighbours >= 1 &&
                  neighbours <= std::min(most_neighbours, words_),
              "codebook");
  // The nearest word has the largest w · d - |w|² / 2, where d is the descriptor less 64.
  for (int word = 0; word < words_; ++word) {
    int squares = 0, sum = 0, magnitude = 0;
    for (const int value : words.subspan(word * channels, channels)) {
      squares += value * value;
      sum += value;
      magnitude += std::abs(value);
    }
    check_model(std::int64_t{64 * magnitude + squares / 2 + 1} << index_bits_ < INT32_MAX, "codebook");
    const auto closeness = static_cast<std::uint32_t>(-64 * sum - squares / 2);
    keys_.push_back(static_cast<std::int32_t>(closeness << index_bits_ | (words_ - 1 - word)));
  }
  for (int first = 0; first < words_; first += batch_words) {
    const int count = std::min(batch_words, words_ - first);
    batches_.emplace_back(words.subspan(first * channels, count * channels), count);
  }
}

void VectorQuantisation::assign(const Maps& descriptors, std::vector<std::int32_t>& nearest,
                                StageScratch& scratch) const {
  static constexpr decltype(&keep_best<1>) kernels[most_neighbours] = {keep_best<1>, keep_best<2>, keep_best<3>,
                                                                       keep_best<4>};
  const int width = descriptors.width(), per_row = neighbours_ * descriptors.stride();
  std::int32_t* sums = grown(scratch.sums, batches_[0].sums_size(width));
  window_offsets(descriptors, 1, 1, scratch.offsets);
  nearest.assign(static_cast<std::size_t>(per_row) * descriptors.height(), INT32_MIN);
  for (int y = 0; y < descriptors.height(); ++y) {
    for (std::size_t b = 0; b < batches_.size(); ++b) {
      batches_[b].run(descriptors.row(0, y), scratch.offsets, width, sums);
      const auto keys = std::span(keys_).subspan(b * batch_words, batches_[b].outputs());
      kernels[neighbours_ - 1](sums, keys, index_bits_, width, &nearest[y * per_row]);
    }
  }
  const int last = words_ - 1, mask = (1 << index_bits_) - 1;
  for (std::int32_t& key : nearest) key = last - (key & mask);
}

}  // namespace midfea
