#pragma once

#include <optional>
#include <span>
#include <string>

#include "cli/system/files.hpp"
#include "core/image/image.hpp"

namespace midfea::cli {

// The values of a deep picture that are black and white, as fractions of the range that its file declares.
struct Levels {
  float black = 0;
  float white = 1;
};

// Upright 8-bit sRGB: grey, RGB, or RGB with straight alpha.
struct Picture {
  int width = 0;
  int height = 0;
  int channels = 0;
  int shrink = 1;     // how many of the file's pixels lie along the side of each of these
  bool deep = false;  // the file has more than 8 bits
  Bytes pixels;

  ImageView view() const { return ImageView::packed(pixels, width, height, channels); }
};

// With `needed_side`, a photo larger than a camera frame is shrunk while it is read, but its shorter side stays at
// least that long. `levels` apply to a deep file only. Throws BAD_IMAGE or TOO_LARGE, with `name` in the message.
Picture decode_picture(std::span<const std::uint8_t> file, const std::string& name, int needed_side = 0,
                       std::optional<Levels> levels = {});

// The values that a deep picture uses. Nothing for any other file.
std::optional<Levels> used_levels(std::span<const std::uint8_t> file);

}  // namespace midfea::cli
