#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/features/stage.hpp"

namespace midfea {

// What a stream has computed at one scale of the picture.
struct ScaleState {
  Maps maps;
  std::vector<std::int32_t> nearest;  // as VectorQuantisation::assign() leaves it
};

// The end of a stream: it turns the maps of all scales into blocks of features, which training weighs separately.
class Pooling {
 public:
  Pooling() = default;
  Pooling(const Pooling&) = delete;
  Pooling& operator=(const Pooling&) = delete;
  virtual ~Pooling() = default;

  virtual std::vector<int> block_sizes() const = 0;
  // Finds the words of one scale, if there are any.
  virtual void encode(ScaleState& /*scale*/, StageScratch& /*scratch*/) const {}
  // Writes each block as levels about feature_zero, starting each at the next multiple of row_alignment.
  virtual void pool(std::span<const ScaleState> scales, std::uint8_t* levels, StageScratch& scratch) const = 0;
  // Shares out each feature's `evidence` among the positions that made it, as one map for each scale.
  virtual std::vector<StageView> locate(std::span<const ScaleState> scales, const float* evidence) const = 0;
};

}  // namespace midfea
