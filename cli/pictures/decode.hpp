#pragma once

#include <span>
#include <string>

#include "cli/system/files.hpp"
#include "core/image/image.hpp"

namespace midfea::cli {

// Upright 8-bit sRGB: grey, RGB, or RGB with straight alpha.
struct Picture {
  int width = 0;
  int height = 0;
  int channels = 0;
  int shrink = 1;  // how many of the file's pixels lie along the side of each of these
  Bytes pixels;

  ImageView view() const { return ImageView::packed(pixels, width, height, channels); }
};

// With `needed_side`, a photo larger than a camera frame is shrunk while it is read, but its shorter side stays at
// least that long. Throws BAD_IMAGE or TOO_LARGE, with `name` in the message.
Picture decode_picture(std::span<const std::uint8_t> file, const std::string& name, int needed_side = 0);

bool has_picture_extension(const fs::path& path);

}  // namespace midfea::cli
