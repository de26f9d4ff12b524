#pragma once

#include <memory>
#include <string>

#include "cli/data/archive.hpp"
#include "cli/limits.hpp"
#include "cli/pictures/decode.hpp"

namespace midfea::cli {

// A file on disk, or inside an archive.
struct SourceFile {
  std::string path;  // for an archive's entry, ARCHIVE/ENTRY
  std::shared_ptr<const Archive> archive;
  std::size_t entry = 0;
  std::optional<Levels> levels;  // those of the model that the picture is for

  Bytes read(std::size_t limit) const { return archive ? archive->read(entry, limit) : read_file(path, limit); }
  // As decode_picture(). The first time that a picture's depth does not suit the levels, it warns.
  Picture picture(int needed_side = 0) const;
};

}  // namespace midfea::cli
