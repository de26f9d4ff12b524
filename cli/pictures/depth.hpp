#pragma once

#include <optional>
#include <span>

#include "cli/pictures/decode.hpp"
#include "cli/pictures/vips.hpp"

// Pictures whose values do not run from 0 to 255.
namespace midfea::cli {

// Whether it is grey or RGB, with more than 8 bits.
bool is_deep(const VipsPicture& image);

// The values that it uses, without the few most extreme, which may be dead pixels. This uses the image up.
Levels measure_levels(VipsPicture image);

// Makes 8 bits of these levels, or of the range that the file declares. Plain 8 and 16 bits are left to libvips.
void scale_levels(VipsPicture& image, std::optional<Levels> levels);

// Floats declare no range. This is 0 to 1 or 0 to 255, whichever they use; for any other it throws BAD_IMAGE.
Levels usual_float_levels(Levels used);

}  // namespace midfea::cli
