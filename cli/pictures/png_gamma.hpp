#pragma once

#include <span>

#include "cli/pictures/decode.hpp"

namespace midfea::cli {

// Browsers honour a PNG's gamma, and libvips does not. Any other file is left as it is.
void apply_png_gamma(std::span<const std::uint8_t> file, Picture& picture);

}  // namespace midfea::cli
