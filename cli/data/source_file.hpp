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

  Bytes read(std::size_t limit) const { return archive ? archive->read(entry, limit) : read_file(path, limit); }
  // As decode_picture().
  Picture picture(int needed_side = 0) const {
    return decode_picture(read(limits::picture_file_bytes), path, needed_side);
  }
};

}  // namespace midfea::cli
