#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/format/model_generated.h"
#include "core/train/settings.hpp"

namespace midfea {

// Values for the stages of the one pipeline.
struct Recipe {
  std::string name;
  std::uint64_t seed = 0;

  // Throws BAD_SETTING for a name that is not in names().
  static Recipe named(std::string_view name);
  static std::vector<std::string> names();

  // The result refers to this object. Among the keys: dictionary=learned|shared, fit=cover|contain|stretch, mirror, ns.
  Settings settings();
  format::FramingSpec framing() const;
  // Adds an outside embedding as one more stream. With `alone`, it replaces the streams that look at pictures.
  void use_embedding(const std::string& id, int size, bool alone);
  // Whether the filters are tuned with labels, so that folds cannot share them.
  bool dictionary_reads_labels() const;
};

}  // namespace midfea
