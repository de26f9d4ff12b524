#include <map>
#include <set>

#include "cli/commands/inference.hpp"
#include "cli/detector/annotations.hpp"
#include "cli/detector/box_drawing.hpp"
#include "cli/detector/commands.hpp"
#include "cli/pictures/encode.hpp"
#include "cli/report/json.hpp"
#include "cli/system/console.hpp"
#include "cli/system/output_file.hpp"
#include "cli/system/text.hpp"
#include "core/base/error.hpp"
#include "core/model/detector/detector.hpp"

namespace midfea::cli {
namespace {

std::string as_json(const std::string& path, std::span<const Detection> found) {
  Json boxes = Json::array();
  for (const auto& [box, score] : found) {
    boxes.push_back({{"x", json_number(box.x)},
                     {"y", json_number(box.y)},
                     {"width", json_number(box.width)},
                     {"height", json_number(box.height)},
                     {"score", json_number(score)}});
  }
  return json_line({{"path", path}, {"boxes", boxes}});
}

std::string as_columns(const std::string& path, std::span<const Detection> found) {
  if (found.empty()) return printable(path) + "\tnothing\n";
  std::string text;
  for (const auto& [box, score] : found) {
    text += printable(path);
    for (const float value : {box.x, box.y, box.width, box.height}) text += '\t' + with_decimals(value, 0);
    text += '\t' + percent(score) + '\n';
  }
  return text;
}

// NAME-boxes.jpg for each picture, numbered where that would be the name of an input or of another drawing.
std::vector<fs::path> drawing_paths(std::span<const Annotated> pictures, const fs::path& folder) {
  fs::create_directories(folder);
  std::set<std::string> taken;
  for (const Annotated& picture : pictures) taken.insert(folded(fs::path(picture.file.path).filename().string()));
  std::map<std::string, int> uses;
  std::vector<fs::path> paths;
  for (const Annotated& picture : pictures) {
    const std::string stem = fs::path(picture.file.path).stem().string() + "-boxes";
    std::string name;
    do {
      const int use = ++uses[folded(stem)];
      name = stem + (use > 1 ? "-" + std::to_string(use) : "") + ".jpg";
    } while (!taken.insert(folded(name)).second);
    paths.push_back(folder / name);
  }
  for (const fs::path& path : paths) {
    if (&path == paths.data() || fs::exists(path)) check_output(path, outputs::jpeg);
  }
  return paths;
}

}  // namespace

void detect(const DetectCommandOptions& options) {
  const Detector detector(read_model_file(options.model));
  DetectOptions search{.min_height = options.min_height};
  search.threshold = options.threshold.value_or(search.threshold);
  detector.check(search);
  std::vector<Annotated> pictures;
  add_pictures(options.pictures, pictures);
  const std::vector<fs::path> drawings =
      options.draw.empty() ? std::vector<fs::path>() : drawing_paths(pictures, options.draw);

  const std::size_t skipped =
      for_each_picture("detecting", pictures, [&](const Annotated& picture, const ImageView& view) {
        thread_local DetectorWorkspace workspace;
        const std::vector<Detection> found = detector.detect(view, search, workspace);
        if (!drawings.empty())
          write_file(drawings[&picture - pictures.data()], encode_picture(draw_boxes(view, found), ".jpg"));
        return [lines = (options.json ? as_json : as_columns)(picture.file.path, found)] { print(lines); };
      });
  if (skipped > 0) {
    throw Error(ErrorCode::bad_image,
                std::to_string(skipped) + " of " + counted(pictures.size(), "picture") + " got no answer.");
  }
}

}  // namespace midfea::cli
