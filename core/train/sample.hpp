#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/image/image.hpp"

namespace midfea {

// Gives a picture that frame_image() has already framed for the recipe, or nothing if it cannot be read, in which case
// the sample is left out. It may be called more than once and from several threads, so
// a host need not hold every picture in memory.
using PictureLoader = std::function<std::optional<Image>()>;

// A class name, or a number for regression.
using Target = std::variant<std::string, double>;

struct Sample {
  Target target;
  PictureLoader picture;         // empty for a row of a feature matrix
  std::vector<float> embedding;  // empty unless the recipe has an outside embedding
  // A recording, a person or a place. It may span classes, and is held out whole.
  // Near-identical pictures are held out together as well, with or without a burst.
  std::optional<std::int64_t> burst;
};

}  // namespace midfea
