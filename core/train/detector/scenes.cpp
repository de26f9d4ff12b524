#include "core/train/detector/scenes.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/features/convnet/contrast_normalisation.hpp"
#include "core/image/resampler.hpp"
#include "core/model/detector/detection.hpp"

namespace midfea {
namespace {

constexpr float least_object_side = 4;
// The side of a square with an object's area. Windows on its parts enlarge it, so this is well above what one sees.
constexpr float kept_object_side = 100;
constexpr float kept_frame_side = 700;
constexpr std::uint64_t most_bytes = std::uint64_t{1} << 32;

Scene cut_out(const ImageView& picture, const Region& region, float shrink, std::span<const Region> boxes) {
  Scene scene{.width = std::max<int>(1, std::lround(region.width / shrink)),
              .height = std::max<int>(1, std::lround(region.height / shrink)),
              .shrink = shrink};
  Image colour;
  Resampler().resample(picture, region, scene.width, scene.height, colour);
  convnet::Tensor grey;
  convnet::ContrastState unused;
  convnet::normalise_picture({}, colour, grey, unused);
  scene.pixels.resize(grey.size());
  std::ranges::transform(grey.values, scene.pixels.begin(), [](float value) { return std::lrint(value * 255); });
  const float across = scene.width / region.width, down = scene.height / region.height;
  for (const Region& box : boxes) {
    scene.boxes.push_back(
        {(box.x - region.x) * across, (box.y - region.y) * down, box.width * across, box.height * down});
  }
  return scene;
}

}  // namespace

ImageView Scene::view() const { return ImageView::packed(pixels, width, height, 1); }

bool Scene::is_background(const Region& box) const {
  return std::ranges::none_of(boxes, [&](const Region& object) { return intersection_over_union(object, box) > 0.3F; });
}

Scene object_scene(const ImageView& picture, const Region& box) {
  if (!(box.width >= least_object_side && box.height >= least_object_side)) {
    throw Error(ErrorCode::bad_data, "An object must be at least 4 pixels wide and high. Give its size in pixels.");
  }
  if (!(area(intersection(box, whole(picture))) >= area(box) / 2)) {
    throw Error(ErrorCode::bad_data, "An object's box must lie mostly inside its picture.");
  }
  const float side = std::sqrt(area(box));
  const float reach = 0.8F * side;
  const Region around{std::floor(box.x - reach), std::floor(box.y - reach), std::ceil(box.width + 2 * reach),
                      std::ceil(box.height + 2 * reach)};
  return cut_out(picture, intersection(around, whole(picture)), std::max(1.F, side / kept_object_side), {&box, 1});
}

Scene frame_scene(const ImageView& picture, std::span<const Region> boxes) {
  return cut_out(picture, whole(picture), std::max(1.F, std::sqrt(area(whole(picture))) / kept_frame_side), boxes);
}

void DetectorData::count(const Scene& scene) {
  if (objects_.size() + frames_.size() >= limits::samples || bytes_ + scene.pixels.size() > most_bytes) {
    throw Error(ErrorCode::too_large, "A detector trains on at most " + std::to_string(limits::samples) +
                                          " objects and backgrounds, which may take 4 GB once shrunk. Use fewer.");
  }
  bytes_ += scene.pixels.size();
}

void DetectorData::add_object(Scene scene) {
  count(scene);
  objects_.push_back(std::move(scene));
}

void DetectorData::add_frame(Scene scene) {
  count(scene);
  frames_.push_back(std::move(scene));
}

}  // namespace midfea
