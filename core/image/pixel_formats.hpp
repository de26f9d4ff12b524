#pragma once

#include <cstdint>

#include "core/image/image.hpp"

// Row conversions for the resampler. They are plain loops that the compiler vectorises.
namespace midfea {

// Each writes a word a pixel. spread_rgb() reads one byte past the row.
void spread_grey(const std::uint8_t* grey, int count, std::uint32_t* pixels);
void spread_rgb(const std::uint8_t* rgb, int count, std::uint32_t* pixels);
void spread_i420(const std::uint8_t* luma, const std::uint8_t* u, const std::uint8_t* v, int pairs,
                 std::uint32_t* pixels);
void spread_nv12(const std::uint8_t* luma, const std::uint8_t* uv, int pairs, std::uint32_t* pixels);

void lay_over_white(const std::uint8_t* rgba, int count, std::uint8_t* opaque);

// From words in the channel order and colour space of `source` to those of an Image.
void convert_to_rgb(const ImageView& source, const std::uint32_t* pixels, int count, std::uint32_t* rgb);

}  // namespace midfea
