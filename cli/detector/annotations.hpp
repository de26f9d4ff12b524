#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/data/source_file.hpp"
#include "core/image/image.hpp"

namespace midfea::cli {

// A picture, and every object in it.
struct Annotated {
  SourceFile file;
  std::vector<Region> boxes;
  std::vector<std::string> rows;  // where each box was written, to stand before a message
};

// A table of path,x,y,width,height with a row for each object. A row with a path alone lists a picture that has none.
std::vector<Annotated> read_boxes(const fs::path& table);
// Adds the pictures in these folders, without boxes.
void add_pictures(std::span<const fs::path> folders, std::vector<Annotated>& pictures);

// As parallel_in_order(), on decoded pictures. One that cannot be read is skipped with a warning; gives their number.
using PictureJob = std::function<std::function<void()>(const Annotated&, const ImageView&)>;
std::size_t for_each_picture(std::string_view phase, std::span<const Annotated> pictures, const PictureJob& job);

}  // namespace midfea::cli
