#pragma once

#include <span>

#include "core/features/stage.hpp"
#include "core/math/convolution.hpp"

namespace midfea {

// Kong et al., section III-A, "Mid-Level Feature Generation": the nearest words of a codebook to each descriptor.
class VectorQuantisation {
 public:
  static constexpr int most_words = 4096;
  static constexpr int most_neighbours = 4;

  // `words` holds, for each word, its channels relative to level 64.
  VectorQuantisation(std::span<const std::int8_t> words, int channels, int neighbours);

  int words() const { return words_; }
  int neighbours() const { return neighbours_; }

  // Fills nearest[y][rank][x], with rows as long as the descriptors'. Of two equally near words, the first wins.
  void assign(const Maps& descriptors, std::vector<std::int32_t>& nearest, StageScratch& scratch) const;

 private:
  int words_;
  int neighbours_;
  int index_bits_;
  std::vector<Convolution> batches_;  // few enough words each for their sums to stay in the first-level cache
  std::vector<std::int32_t> keys_;
};

}  // namespace midfea
