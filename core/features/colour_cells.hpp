#pragma once

#include "core/features/stage.hpp"
#include "core/format/model_generated.h"

namespace midfea {

// The mean and the spread of opponent colours in cells of 2×2 pixels, free of the picture's exposure.
class ColourCells final : public Front {
 public:
  explicit ColourCells(const format::ColourCellsSpec& /*spec*/) {}

  const char* name() const override { return "colour cells"; }
  Shape shape(Shape input) const override;
  void run(const Image& picture, Maps& cells, StageScratch& scratch) const override;
};

}  // namespace midfea
