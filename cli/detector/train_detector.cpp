#include <cstdio>
#include <optional>
#include <set>
#include <utility>

#include "cli/commands/settings.hpp"
#include "cli/detector/annotations.hpp"
#include "cli/detector/commands.hpp"
#include "cli/system/console.hpp"
#include "cli/system/model_output.hpp"
#include "cli/system/output_file.hpp"
#include "cli/system/text.hpp"
#include "core/base/error.hpp"
#include "core/train/detector/detector_training.hpp"

namespace midfea::cli {
namespace {

struct Extent {
  int width = 0;
  int height = 0;
};

std::optional<Extent> parse_extent(const std::string& text) {
  if (text.empty()) return {};
  Extent extent;
  char rest = 0;
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): six digits cannot overflow.
  if (std::sscanf(text.c_str(), "%6d %*[xX×] %6d %c", &extent.width, &extent.height, &rest) != 2) {
    throw Error(ErrorCode::bad_setting,
                "--object-size takes a width and a height in pixels, such as 40x96, not " + in_quotes(text) + ".");
  }
  return extent;
}

Scene located_object(const ImageView& picture, const Region& box, const std::string& place) {
  try {
    return object_scene(picture, box);
  } catch (const Error& error) {
    throw Error(error.code(), place + error.what());
  }
}

std::size_t load_crops(std::span<const Annotated> crops, std::optional<Extent> extent, DetectorData& data) {
  return for_each_picture("reading objects", crops, [&](const Annotated& crop, const ImageView& view) {
    const auto [width, height] = extent.value_or(Extent{view.width, view.height});
    if (width > view.width || height > view.height) {
      throw Error(ErrorCode::bad_data, crop.file.path + " is " + std::to_string(view.width) + "x" +
                                           std::to_string(view.height) +
                                           ", too small for the --object-size, which is width first.");
    }
    const Region box = box_around(view.width / 2.F, view.height / 2.F, width, height);
    return [&data, scene = located_object(view, box, crop.file.path + ": ")] { data.add_object(scene); };
  });
}

std::size_t load_frames(std::span<const Annotated> frames, DetectorData& data) {
  return for_each_picture("reading pictures", frames, [&](const Annotated& frame, const ImageView& view) {
    std::vector<Scene> objects(frame.boxes.size());
    for (std::size_t i = 0; i < objects.size(); ++i) objects[i] = located_object(view, frame.boxes[i], frame.rows[i]);
    return [&data, objects = std::move(objects), scene = frame_scene(view, frame.boxes)] {
      for (const Scene& object : objects) data.add_object(object);
      data.add_frame(scene);
    };
  });
}

// A picture that is both would teach the detector to ignore its objects.
void check_apart(std::span<const Annotated> pictures, bool crops, std::span<const Annotated> backgrounds) {
  std::set<fs::path> with_objects;
  for (const Annotated& picture : pictures) {
    if (crops || !picture.boxes.empty()) with_objects.insert(fs::weakly_canonical(picture.file.path));
  }
  for (const Annotated& background : backgrounds) {
    if (!with_objects.contains(fs::weakly_canonical(background.file.path))) continue;
    throw Error(ErrorCode::bad_data, background.file.path + " is given both with objects and as a background. " +
                                         "Keep the backgrounds in a folder of their own.");
  }
}

}  // namespace

std::string detector_settings_help() {
  DetectorOptions defaults;
  const Settings settings = defaults.settings();
  std::string help = "Settings:\n";
  for (const Settings::Entry& entry : settings.entries()) {
    help += "  " + entry.key + "=" + entry.value + ": " + entry.help + " (" + entry.allowed + ")\n";
  }
  return help;
}

void train_detector(const TrainDetectorOptions& options) {
  DetectorOptions recipe{.seed = options.seed};
  apply_settings(recipe.settings(), options.settings);
  const std::optional<Extent> extent = parse_extent(options.object_size);
  if (options.objects.empty() && options.boxes.empty()) {
    throw Error(ErrorCode::bad_setting, "Give the objects as crops with --objects DIR, or as --boxes BOXES.csv.");
  }
  if (options.boxes.empty() && options.backgrounds.empty()) {
    throw Error(ErrorCode::bad_setting, "Crops need --backgrounds DIR: pictures that do not show the object.");
  }

  std::vector<Annotated> examples;
  std::vector<Annotated> backgrounds;
  if (options.boxes.empty()) {
    add_pictures({&options.objects, 1}, examples);
  } else {
    examples = read_boxes(options.boxes);
  }
  add_pictures(options.backgrounds, backgrounds);
  check_apart(examples, options.boxes.empty(), backgrounds);
  std::vector<fs::path> inputs = options.backgrounds;
  inputs.push_back(options.boxes.empty() ? options.objects : options.boxes);
  const ModelOutput output(options.output, inputs);
  if (!options.passes.empty()) fs::create_directories(options.passes);

  DetectorData data;
  std::size_t skipped = options.boxes.empty() ? load_crops(examples, extent, data) : load_frames(examples, data);
  skipped += load_frames(backgrounds, data);
  const auto on_pass = [&](const PassResult& result) {
    note("Pass " + std::to_string(result.pass) + " of " + std::to_string(recipe.passes) + ": " +
         counted(result.new_negatives, "false positive") + " added, loss " + with_decimals(result.loss, 3));
    if (options.passes.empty()) return;
    write_file(options.passes / ("pass-" + std::to_string(result.pass) + ".midfea"), result.detector.save());
  };
  const Detector detector = run_with_progress(midfea::train_detector(data, recipe, output.host(), on_pass));
  const Bytes file = detector.save();
  output.save(file);
  print("Saved " + printable(options.output.string()) + " (" + byte_size(file.size()) + "), trained on " +
        counted(data.objects().size(), "object") + " and " + counted(data.frames().size(), "background") +
        (skipped > 0 ? "; " + std::to_string(skipped) + " skipped" : "") + ". It looks for objects from " +
        with_decimals(detector.min_height(), 0) + " pixels tall.\n");
}

}  // namespace midfea::cli
