#pragma once

#include <optional>
#include <span>
#include <string>

#include "cli/pictures/decode.hpp"

namespace midfea::cli {

struct PlainPicture {
  Picture picture;
  std::string profile;  // ICC, and not yet applied; may be empty
};

// A sound, upright, 8-bit JPEG or PNG of at most `most_pixels`, straight from the libraries that libvips would call.
// For a small picture libvips's own set-up costs three times the decoding, under locks that all threads share.
std::optional<PlainPicture> decode_plain(std::span<const std::uint8_t> file, std::int64_t most_pixels);

}  // namespace midfea::cli
