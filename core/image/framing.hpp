#pragma once

#include "core/format/model_generated.h"
#include "core/image/image.hpp"
#include "core/image/resampler.hpp"

namespace midfea {

// The part of a width × height source that fills the model's input. With `contain` it reaches outside the source.
Region seen_region(const format::FramingSpec& framing, int width, int height);

// Fits, resizes and mirrors a source as the model was trained to see it.
void frame_image(const ImageView& source, const format::FramingSpec& framing, Resampler& resampler, Image& framed);

}  // namespace midfea
