#pragma once

#include "core/features/stage.hpp"

namespace midfea {

// The mean of 2×2 cells at every position, which lets a window skip cells without missing what lies between them.
class MeanPool final : public Stage {
 public:
  const char* name() const override { return "2×2 mean"; }
  Shape shape(Shape input) const override { return {input.width - 1, input.height - 1, input.channels}; }
  void run(const Maps& input, Maps& result, StageScratch& scratch) const override;
};

}  // namespace midfea
