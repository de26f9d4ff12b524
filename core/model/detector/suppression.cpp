#include "core/model/detector/suppression.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <functional>
#include <map>
#include <utility>

namespace midfea {
namespace {

constexpr float same_object = 0.65F;  // intersection over the smaller box
constexpr float same_place = 0.55F;   // intersection over union

struct Cluster {
  Detection best;
  Region sum;
  float weight = 0;

  void vote(const Detection& member) {
    sum.x += member.score * member.box.x;
    sum.y += member.score * member.box.y;
    sum.width += member.score * member.box.width;
    sum.height += member.score * member.box.height;
    weight += member.score;
  }
  Detection result() const {
    if (weight == 0) return best;
    return {{sum.x / weight, sum.y / weight, sum.width / weight, sum.height / weight}, best.score};
  }
};

// Boxes by size, then by row and left edge, so that a crowded picture compares each box only with its neighbours.
class BoxIndex {
 public:
  void add(const Region& box, std::size_t id) {
    const auto side = std::bit_ceil(static_cast<unsigned>(std::max(box.width, box.height)) + 1);
    by_side_[static_cast<float>(side)].emplace(Place{std::floor(box.y / side), box.x}, id);
  }

  template <typename Visit>
  void for_each_near(const Region& box, Visit visit) const {
    for (const auto& [side, boxes] : by_side_) {
      for (int row = std::floor(box.y / side) - 1; row * side <= box.y + box.height; ++row) {
        const auto last = boxes.upper_bound({row, box.x + box.width});
        for (auto near = boxes.lower_bound({row, box.x - side}); near != last; ++near) visit(near->second);
      }
    }
  }

 private:
  using Place = std::pair<int, float>;
  std::map<float, std::multimap<Place, std::size_t>> by_side_;
};

}  // namespace

std::vector<Detection> suppress_overlaps(std::vector<Detection> candidates, float voice) {
  std::ranges::stable_sort(candidates, std::greater{}, &Detection::score);
  std::vector<Cluster> clusters;
  BoxIndex index;
  for (const Detection& candidate : candidates) {
    const Region& box = candidate.box;
    std::size_t owner = clusters.size();
    index.for_each_near(box, [&](std::size_t id) {
      if (id < owner && intersection_over_smaller(clusters[id].best.box, box) > same_object) owner = id;
    });
    if (owner == clusters.size()) {
      clusters.push_back({candidate});
      index.add(box, owner);
    }
    Cluster& cluster = clusters[owner];
    if (candidate.score >= voice && intersection_over_union(cluster.best.box, box) > same_place) {
      cluster.vote(candidate);
    }
  }
  std::vector<Detection> kept;
  kept.reserve(clusters.size());
  for (const Cluster& cluster : clusters) kept.push_back(cluster.result());
  return kept;
}

}  // namespace midfea
