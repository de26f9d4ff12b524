#pragma once

#include "core/features/pooling.hpp"
#include "core/features/vector_quantisation.hpp"
#include "core/format/model_generated.h"

namespace midfea {

// Pools words over cells, with a block of features for each level: a pyramid, a plain grid or overlapping cells.
// `presence` is Kong et al.'s max pooling of VQ codes; `residuals` sums how each word's descriptors differ from it.
class SpatialPyramid final : public Pooling {
 public:
  SpatialPyramid(const format::WordPyramidSpec& spec, int channels);

  std::vector<int> block_sizes() const override;
  void encode(ScaleState& scale, StageScratch& scratch) const override;
  void pool(std::span<const ScaleState> scales, std::uint8_t* levels, StageScratch& scratch) const override;
  std::vector<StageView> locate(std::span<const ScaleState> scales, const float* evidence) const override;

 private:
  struct Cell {
    std::vector<int> bins;
    int offset = 0;  // of its features
  };

  int cells_across(const format::Level& level) const { return (bins_ - level.size()) / level.step() + 1; }
  int features_per_word() const { return std::max(summed_channels_, 1); }
  // Calls visit(x, entry) for each position and neighbour in a row, where entry = bin × words + word.
  template <typename Visit>
  void for_each_word(const ScaleState& scale, int y, const Visit& visit) const;
  void tally_row(const ScaleState& scale, int y, std::int32_t* counts, std::int32_t* sums) const;

  VectorQuantisation quantisation_;
  int bins_;
  int summed_channels_;  // 0 for presence
  std::vector<format::Level> levels_;
  std::vector<Cell> cells_;
  std::vector<std::int32_t> words_;  // as levels
};

}  // namespace midfea
