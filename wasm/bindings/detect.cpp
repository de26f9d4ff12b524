#include <algorithm>
#include <memory>
#include <vector>

#include "core/model/detector/detector.hpp"
#include "wasm/bindings/common.hpp"

namespace midfea::bindings {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(Detections);

DetectorWorkspace workspace;

std::unique_ptr<Detector> load(const Bytes& file) {
  return std::make_unique<Detector>(Detector::load(emscripten::convertJSArrayToNumberVector<std::uint8_t>(file)));
}

// The staged picture may be a shrunken copy of the source. The options and the boxes are in the source's pixels.
Detections detect(const Detector& detector, float threshold, float min_height, float source_width,
                  float source_height) {
  detector.check({threshold, min_height});
  const ImageView& picture = staged_picture();
  const float across = source_width / picture.width, down = source_height / picture.height;
  std::vector<Detection> found =
      detector.detect(picture, {threshold, std::max(min_height / down, detector.least_height())}, workspace);
  for (auto& [box, score] : found) box = {box.x * across, box.y * down, box.width * across, box.height * down};
  return Detections(emscripten::val::array(found));
}

float default_threshold() { return DetectOptions().threshold; }

}  // namespace

EMSCRIPTEN_BINDINGS(detect) {
  using namespace emscripten;
  register_type<Detections>("Detection[]");
  value_object<Detection>("Detection").field("box", &Detection::box).field("score", &Detection::score);

  function("loadDetector", guarded<load>);
  function("defaultThreshold", &default_threshold);
  class_<Detector>("Detector").function("minHeight", &Detector::min_height).function("detect", guarded<detect>);
}

}  // namespace midfea::bindings
