#pragma once

#include "core/features/stage.hpp"

namespace midfea {

// Kong et al., section III-A: the maximum over a 2×2×2 cuboid, for every pair of maps. The maps arrive with their
// 2×2 maximum already taken, so it is taken once for each map and not once for each pair.
class MaxPool3d final : public Stage {
 public:
  const char* name() const override { return "3D max-pooling"; }
  Shape shape(Shape input) const override;
  void run(const Maps& input, Maps& result, StageScratch& scratch) const override;
};

}  // namespace midfea
