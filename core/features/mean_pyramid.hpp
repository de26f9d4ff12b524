#pragma once

#include "core/features/pooling.hpp"
#include "core/format/model_generated.h"

namespace midfea {

// Pools a network's maps, whose channels already say what is there, and so need no words.
class MeanPyramid : public Pooling {
 public:
  MeanPyramid(const format::MeanPyramidSpec& spec, Shape maps);

  std::vector<int> block_sizes() const override;
  void pool(std::span<const ScaleState> scales, std::uint8_t* levels, StageScratch& scratch) const override;
  std::vector<StageView> locate(std::span<const ScaleState> scales, const float* evidence) const override;

 private:
  format::MeanPyramidSpec spec_;
};

}  // namespace midfea
