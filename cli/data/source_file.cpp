#include "cli/data/source_file.hpp"

#include <mutex>

#include "cli/system/console.hpp"

namespace midfea::cli {
namespace {

// What 32 of 256 levels hold.
constexpr float least_useful_range = 0.125F;

bool is_crushed(const Bytes& file) {
  const std::optional<Levels> used = used_levels(file);
  return used && used->white - used->black < least_useful_range;
}

}  // namespace

Picture SourceFile::picture(int needed_side) const {
  static std::once_flag warned;
  const Bytes file = read(limits::picture_file_bytes);
  Picture decoded = decode_picture(file, path, needed_side, levels);
  if (levels && !decoded.deep) {
    std::call_once(warned, warn,
                   path + " has 8 bits, and the model is for deep pictures. Such pictures are taken to " +
                       "be scaled to the model's levels already.");
  } else if (!levels && decoded.deep && is_crushed(file)) {
    std::call_once(warned, warn,
                   path + " uses a small part of its range, and the model sees all of it in 256 " +
                       "levels, so most of the detail of such pictures is lost.");
  }
  return decoded;
}

}  // namespace midfea::cli
