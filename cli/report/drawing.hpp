#pragma once

#include <span>

#include "core/features/stage_view.hpp"
#include "core/image/image.hpp"

namespace midfea::cli {

// A stage's maps side by side, enlarged without smoothing, all on one scale.
Image draw_maps(const StageView& view);

// The picture in grey, under a heat map whose values run from 0 to 1.
Image draw_heat(Image picture, const StageView& heat);

// Values from 0 to 1, row by row, each enlarged to a block.
Image draw_matrix(std::span<const float> values, int columns, int rows);

}  // namespace midfea::cli
