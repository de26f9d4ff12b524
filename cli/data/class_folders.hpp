#pragma once

#include "cli/data/dataset.hpp"

namespace midfea::cli {

// A folder or a zip file: class folders, a midfea project, or Teachable Machine's project or sample archives.
Dataset load_class_folders(const fs::path& path, const DataRequest& request);

}  // namespace midfea::cli
