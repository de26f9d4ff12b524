#include "core/model/detector/detector.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/format/model_file.hpp"
#include "core/model/detector/pyramid.hpp"
#include "core/model/detector/suppression.hpp"

namespace midfea {
namespace {

// Windows with at least this score help to place a box.
constexpr float voice = 0.1F;
// The pyramid enlarges a picture by no more than this.
constexpr float most_enlargement = 2;

const format::DetectorSpec& detector_in(const format::ModelSpec& spec) {
  const format::DetectorSpec* head = spec.head.AsDetector();
  if (head == nullptr) {
    throw Error(ErrorCode::bad_model,
                "This model is not a detector: it says what a whole picture shows. Use it to predict, or make a "
                "detector with 'midfea train-detector'.");
  }
  const auto fits = [](float object, int window) {
    return window <= 1024 && object >= 4 && object >= window / 8.F && object <= window * 2;
  };
  check_model(fits(head->object_width, head->window_width) && fits(head->object_height, head->window_height) &&
                  head->min_height >= head->object_height / most_enlargement && head->min_height <= limits::side,
              "detector window");
  return *head;
}

}  // namespace

Detector::Detector(format::ModelSpec spec)
    : spec_(std::make_unique<format::ModelSpec>(std::move(spec))), scan_(detector_in(*spec_)) {}

Detector Detector::load(std::span<const std::uint8_t> file) { return Detector(decode_model(file)); }

std::vector<std::uint8_t> Detector::save() const { return encode_model(*spec_); }

WindowShape Detector::window() const {
  return {head().window_width, head().window_height, head().object_width, head().object_height};
}

float Detector::least_height() const { return head().object_height / most_enlargement; }

void Detector::check(const DetectOptions& options) const {
  if (!(options.threshold >= 0 && options.threshold <= 1)) {
    throw Error(ErrorCode::bad_setting, "The threshold must be a number from 0 to 1.");
  }
  const float lowest = least_height();
  if (!(options.min_height.value_or(lowest) >= lowest)) {
    throw Error(ErrorCode::bad_setting, "The smallest height that this detector can look for is " +
                                            std::to_string(std::lround(std::ceil(lowest))) + " pixels.");
  }
}

std::vector<Detection> Detector::search(const ImageView& picture, const DetectOptions& options, bool correct,
                                        DetectorWorkspace& workspace) const {
  const float least = std::log(options.threshold) - std::log1p(-options.threshold);
  std::vector<Detection> found;
  for (const PyramidTile& tile :
       plan_pyramid(window(), picture.width, picture.height, options.min_height.value_or(min_height()))) {
    workspace.resampler.resample(picture, tile.region, tile.width, tile.height, workspace.tile);
    convnet::normalise_picture(head().network->contrast, workspace.tile, workspace.normalised, workspace.contrast);
    scan_.run(workspace.normalised, least, workspace.scan, workspace.responses);
    for (const WindowResponse& response : workspace.responses) {
      Region box = tile.expected(response.column, response.row);
      if (correct) box = intersection(corrected(box, response.correction), whole(picture));
      if (area(box) > 0) found.push_back({box, 1 / (1 + std::exp(-response.log_odds))});
    }
  }
  return found;
}

std::vector<Detection> Detector::windows(const ImageView& picture, const DetectOptions& options,
                                         DetectorWorkspace& workspace) const {
  check(options);
  return search(picture, options, false, workspace);
}

std::vector<Detection> Detector::detect(const ImageView& picture, const DetectOptions& options,
                                        DetectorWorkspace& workspace) const {
  check(options);
  const DetectOptions wider{std::min(options.threshold, voice), options.min_height};
  std::vector<Detection> found = suppress_overlaps(search(picture, wider, true, workspace), voice);
  std::erase_if(found, [&](const Detection& detection) { return detection.score < options.threshold; });
  return found;
}

}  // namespace midfea
