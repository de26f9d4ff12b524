#pragma once

#include <string>
#include <vector>

#include "core/train/settings.hpp"

namespace midfea::cli {

// Each change is what --set took: key=value.
void apply_settings(const Settings& settings, const std::vector<std::string>& changes);

}  // namespace midfea::cli
