#pragma once

#include <optional>

#include "cli/data/dataset.hpp"

namespace midfea::cli {

// If most of the pictures are deep, and they use a small part of their range or go beyond it, this finds the values
// that they do use, and makes the items read those as black to white.
std::optional<Levels> choose_levels(Dataset& data);

}  // namespace midfea::cli
