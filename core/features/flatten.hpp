#pragma once

#include "core/features/pooling.hpp"

namespace midfea {

// A network's last maps, as they are.
class Flatten final : public Pooling {
 public:
  explicit Flatten(Shape shape) : shape_(shape) {}

  std::vector<int> block_sizes() const override { return {shape_.width * shape_.height * shape_.channels}; }
  void pool(std::span<const ScaleState> scales, std::uint8_t* levels, StageScratch& scratch) const override;
  std::vector<StageView> locate(std::span<const ScaleState> scales, const float* evidence) const override;

 private:
  Shape shape_;
};

}  // namespace midfea
