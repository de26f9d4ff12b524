#pragma once

#include <span>

#include "core/image/image.hpp"
#include "core/model/detector/detection.hpp"

namespace midfea::cli {

// The picture with an outline around each box, under a bar as long as its score.
Image draw_boxes(const ImageView& picture, std::span<const Detection> found);

}  // namespace midfea::cli
