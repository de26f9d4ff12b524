#include "cli/detector/annotations.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "cli/commands/inference.hpp"
#include "cli/data/csv.hpp"
#include "cli/data/file_tree.hpp"
#include "cli/data/path_finder.hpp"
#include "cli/system/console.hpp"
#include "cli/system/text.hpp"
#include "cli/system/threads.hpp"
#include "core/model/detector/detection.hpp"

namespace midfea::cli {
namespace {

std::vector<Region> boxes_in(const Csv& table) {
  const std::vector<double> x = table.numbers("x"), y = table.numbers("y");
  const std::vector<double> width = table.numbers("width"), height = table.numbers("height");
  std::vector<Region> boxes;
  for (std::size_t row = 0; row < x.size(); ++row) {
    if (width[row] <= 1 || height[row] <= 1) {
      throw table.error(row, "A box's width and height must be above 1. Give them in pixels, not as fractions.");
    }
    boxes.emplace_back(x[row], y[row], width[row], height[row]);
  }
  return boxes;
}

// Annotation tools export every class in one table.
void warn_of_classes(const Csv& table) {
  for (const char* name : {"label", "class"}) {
    const std::optional<std::size_t> column = table.find_column(name);
    if (!column) continue;
    std::set<std::string> kinds;
    for (const Csv::Row& row : table.rows()) kinds.insert(folded(row.cells[*column]));
    if (kinds.size() < 2) continue;
    warn("A detector finds one kind of object, so " + listed({kinds.begin(), kinds.end()}) +
         " all count as that. To find only one of them, remove the other rows.");
  }
}

void check_boxes(const Annotated& picture, const ImageView& view) {
  for (std::size_t i = 0; i < picture.boxes.size(); ++i) {
    const Region& box = picture.boxes[i];
    if (area(intersection(box, whole(view))) >= area(box) / 2) continue;
    throw Error(ErrorCode::bad_data, picture.rows[i] + "The box lies mostly outside the picture, which is " +
                                         std::to_string(view.width) + "x" + std::to_string(view.height) +
                                         " pixels. x and y are the box's top left corner.");
  }
}

}  // namespace

std::vector<Annotated> read_boxes(const fs::path& path) {
  const Csv table(path, {"path", "x", "y", "width", "height"});
  PathFinder finder(path);
  std::vector<Annotated> pictures;
  std::map<fs::path, std::size_t> by_file;
  std::map<std::string, std::size_t> by_spelling;
  const std::vector<std::string> paths = table.texts("path");
  for (std::size_t row = 0; row < paths.size(); ++row) {
    const std::optional<fs::path> file = finder.find(paths[row]);
    if (!file) throw table.error(row, "There is no picture " + in_quotes(paths[row]) + ".");
    const auto [entry, fresh] = by_file.emplace(fs::weakly_canonical(*file), pictures.size());
    if (fresh) pictures.push_back({{file->string()}});
    by_spelling[paths[row]] = entry->second;
  }

  Csv objects = table;
  objects.keep_rows([&](const Csv::Row& row) {
    return std::ranges::any_of(std::array{"x", "y", "width", "height"},
                               [&](const char* name) { return !row.cells[table.find_column(name).value()].empty(); });
  });
  if (objects.rows().empty()) throw Error(ErrorCode::bad_data, path.string() + " has no boxes.");
  warn_of_classes(objects);
  const std::vector<Region> boxes = boxes_in(objects);
  const std::vector<std::string> owners = objects.texts("path");
  for (std::size_t row = 0; row < boxes.size(); ++row) {
    Annotated& picture = pictures[by_spelling[owners[row]]];
    picture.boxes.push_back(boxes[row]);
    picture.rows.push_back(objects.locate(row, ""));
  }
  return pictures;
}

void add_pictures(std::span<const fs::path> folders, std::vector<Annotated>& pictures) {
  for (const fs::path& folder : folders) {
    for (SourceFile& file : list_pictures(folder)) pictures.push_back({std::move(file)});
  }
}

std::size_t for_each_picture(std::string_view phase, std::span<const Annotated> pictures, const PictureJob& job) {
  std::size_t skipped = 0;
  parallel_in_order(phase, pictures.size(), [&](std::size_t index) -> std::function<void()> {
    Picture picture;
    try {
      picture = pictures[index].file.picture();
    } catch (const Error& error) {
      if (pictures.size() == 1) throw;
      return [&skipped, problem = std::string(error.what())] {
        warn_skipped(problem);
        ++skipped;
      };
    }
    check_boxes(pictures[index], picture.view());
    return job(pictures[index], picture.view());
  });
  return skipped;
}

}  // namespace midfea::cli
