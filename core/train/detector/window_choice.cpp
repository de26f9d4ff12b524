#include "core/train/detector/window_choice.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/base/error.hpp"

namespace midfea {
namespace {

constexpr float widest_margin = 8;
constexpr float longest_proportion = 16;

template <typename Measure>
float quantile(std::span<const Scene> objects, float share, Measure measure) {
  std::vector<float> values;
  for (const Scene& scene : objects) values.push_back(measure(scene, scene.boxes.front()));
  const auto rank = values.begin() + static_cast<std::ptrdiff_t>(share * (values.size() - 1));
  std::ranges::nth_element(values, rank);
  return *rank;
}

// `room` is what the pictures show on either side of the object, as a share of it. Past their edge, pixels repeat in
// streaks; a window that took those in would learn to find streaks.
int window_side(float object, float room, int least_side) {
  const float margin = std::min(room * object - 2, widest_margin);
  return std::max<int>(least_side, std::lround((object + 2 * margin) / WindowShape::stride) * WindowShape::stride);
}

}  // namespace

WindowShape choose_window(std::span<const Scene> objects, int size, int least_side) {
  const float aspect = quantile(objects, 0.5F, [](const Scene&, const Region& box) { return box.width / box.height; });
  if (aspect > longest_proportion || aspect < 1 / longest_proportion) {
    throw Error(ErrorCode::bad_data, "The objects are over 16 times as long as they are thick. Give them wider boxes.");
  }
  const float across = quantile(objects, 0.5F, [](const Scene& scene, const Region& box) {
    return std::max(0.F, std::min(box.x, scene.width - box.x - box.width)) / box.width;
  });
  const float down = quantile(objects, 0.5F, [](const Scene& scene, const Region& box) {
    return std::max(0.F, std::min(box.y, scene.height - box.y - box.height)) / box.height;
  });
  const float width = size * std::sqrt(aspect), height = size / std::sqrt(aspect);
  return {window_side(width, across, least_side), window_side(height, down, least_side), width, height};
}

float choose_min_height(std::span<const Scene> objects, const WindowShape& window) {
  const float small =
      quantile(objects, 0.05F, [](const Scene& scene, const Region& box) { return box.height * scene.shrink; });
  // Large examples say little about how small an object may appear, so the search always starts near the network's
  // size.
  return std::ceil(std::clamp(small, window.object_height / 2, window.object_height * 1.6F) - 0.01F);
}

}  // namespace midfea
