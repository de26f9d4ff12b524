#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/layout/layout.hpp"
#include "core/layout/paths.hpp"

namespace midfea::layout {

// What one folder of the root holds, without litter and hidden files.
struct Folder {
  std::size_t own_pictures = 0;
  std::size_t nested_pictures = 0;
  std::size_t other_files = 0;
  std::map<std::string_view, Part> inner;  // its own folders that hold pictures

  std::size_t pictures() const { return own_pictures + nested_pictures; }
  bool may_be_class() const { return pictures() > 0 || other_files == 0; }
};

// Where the classes are, below any wrapper folders and the parts of a split. It refers to the paths.
struct Root {
  enum class Kind { folders, project, teachable };

  std::string path;
  Kind kind = Kind::folders;
  std::optional<std::size_t> manifest;
  std::map<std::string_view, Folder> folders;
  bool is_part = false;     // of a split such as train/cat and test/cat
  Part inner = Part::none;  // the part to read of a split such as cat/train and cat/test
  std::string_view inner_name;
};

Root find_root(std::span<const std::string> paths, const Request& request);

// The first folder of a path. Empty for a path with none.
std::string_view top_of(std::string_view path);

}  // namespace midfea::layout
