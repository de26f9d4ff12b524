#include "core/train/detector/bootstrapping.hpp"

#include <algorithm>
#include <cstddef>
#include <functional>

namespace midfea {
namespace {

constexpr float least_score = 0.03F;
constexpr std::size_t most_in_pass = 4000;
constexpr std::size_t most_searches = 600;
constexpr std::size_t least_quota = 10;  // of windows from one search; a few scenes each give more

struct Offender {
  WindowPlacement placement;
  float score = 0;
};

// A crop may show more objects than the one that it is about, so only a small window on that one is sure to be wrong.
bool is_part(const Region& window, const Region& object) {
  return area(window) < 0.4F * area(object) && intersection_over_smaller(window, object) > 0.3F;
}

std::vector<Offender> search(const Detector& detector, const Scene& scene, Quarry quarry, bool upside_down,
                             std::size_t quota, Random random) {
  Scene turned;
  if (upside_down) {
    turned = scene;
    std::ranges::reverse(turned.pixels);
  }
  const float smallest = quarry == Quarry::parts ? scene.boxes.front().height * random.uniform(0.32F, 0.45F)
                                                 : detector.min_height() * random.uniform(0.7F, 1);
  const DetectOptions options{least_score, std::max(smallest, detector.least_height())};
  DetectorWorkspace workspace;
  std::vector<Detection> windows = detector.windows((upside_down ? turned : scene).view(), options, workspace);
  std::ranges::stable_sort(windows, std::greater{}, &Detection::score);

  std::vector<Offender> worst;
  for (auto [box, score] : windows) {
    if (upside_down) box = {scene.width - box.x - box.width, scene.height - box.y - box.height, box.width, box.height};
    const bool wrong = quarry == Quarry::parts ? is_part(box, scene.boxes.front()) : scene.is_background(box);
    const auto repeats = [&](const Offender& other) {
      return intersection_over_union(other.placement.expected, box) > 0.5F;
    };
    if (!wrong || std::ranges::any_of(worst, repeats)) continue;
    worst.push_back({{&scene, box, upside_down}, score});
    if (worst.size() == quota) break;
  }
  return worst;
}

}  // namespace

Task<std::vector<WindowPlacement>> worst_false_positives(const Detector& detector, std::span<const Scene> scenes,
                                                         Quarry quarry, std::uint64_t seed, const Host& host) {
  std::vector<int> searches = Random(seed).permutation((quarry == Quarry::backgrounds ? 2 : 1) * scenes.size());
  searches.resize(std::min(searches.size(), most_searches));
  const std::size_t quota = std::clamp(most_in_pass / searches.size(), least_quota, 10 * least_quota);
  std::vector<std::vector<Offender>> found(searches.size());
  const std::size_t at_once = 8 * host.threads;
  for (std::size_t first = 0; first < searches.size(); first += at_once) {
    host.parallel_for(std::min(at_once, searches.size() - first), [&](std::size_t i) {
      const std::size_t which = searches[first + i];
      found[first + i] =
          search(detector, scenes[which % scenes.size()], quarry, which >= scenes.size(), quota, Random(seed, which));
    });
    co_yield Progress{"finding false positives", static_cast<float>(first) / searches.size()};
  }

  std::vector<Offender> all;
  for (const std::vector<Offender>& worst : found) all.insert(all.end(), worst.begin(), worst.end());
  std::ranges::stable_sort(all, std::greater{}, &Offender::score);
  std::vector<WindowPlacement> placements(std::min(all.size(), most_in_pass));
  for (std::size_t i = 0; i < placements.size(); ++i) placements[i] = all[i].placement;
  co_return placements;
}

}  // namespace midfea
