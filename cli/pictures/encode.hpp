#pragma once

#include <string>

#include "cli/system/files.hpp"
#include "core/image/image.hpp"

namespace midfea::cli {

// A picture file in the format that the extension names, such as ".png" or ".jpg".
Bytes encode_picture(const Image& image, const std::string& extension);

}  // namespace midfea::cli
