#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/system/files.hpp"

namespace midfea::cli {

struct EntryName {
  std::string bytes;          // those of its Unicode Path field, if it has one
  std::string by_the_format;  // the same if they are marked as UTF-8, and otherwise read as code page 437
};

// For the rest of the process, the encoding of names that their archive does not mark. Throws for an unknown one.
void use_name_encoding(const std::string& encoding);

// Tidy UTF-8 paths. Warns if their encoding is a guess.
std::vector<std::string> decode_names(const fs::path& archive, std::span<const EntryName> names);

}  // namespace midfea::cli
