#pragma once

#include <cstdint>
#include <span>

namespace midfea::cli {

// Whether a file is a TIFF of 10, 12 or 14 bits, with all its pixels. libvips reads none, and ImageMagick, which does,
// would take a cut or a vast one without complaint. Throws TOO_LARGE for a vast one.
bool is_whole_packed_tiff(std::span<const std::uint8_t> file);

}  // namespace midfea::cli
