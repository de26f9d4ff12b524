#pragma once

#include <string>

#include "cli/data/source_file.hpp"
#include "core/layout/layout.hpp"

namespace midfea::cli {

struct ProjectManifest : layout::Manifest {
  std::string recipe;  // empty if it names none
  bool mirror = false;
};

// A midfea.json, or Teachable Machine's manifest.json.
ProjectManifest read_manifest(const SourceFile& file);

}  // namespace midfea::cli
