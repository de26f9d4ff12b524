#include "core/model/detector/suppression.hpp"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>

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

}  // namespace

std::vector<Detection> suppress_overlaps(std::vector<Detection> candidates, float voice) {
  std::ranges::stable_sort(candidates, std::greater{}, &Detection::score);
  std::vector<Cluster> clusters;
  // By left edge, so that a crowded picture compares each box only with those in its own columns.
  std::multimap<float, std::size_t> by_left;
  float widest = 0;
  for (const Detection& candidate : candidates) {
    const Region& box = candidate.box;
    std::size_t owner = clusters.size();
    const auto last = by_left.upper_bound(box.x + box.width);
    for (auto near = by_left.lower_bound(box.x - widest); near != last; ++near) {
      if (near->second < owner && intersection_over_smaller(clusters[near->second].best.box, box) > same_object) {
        owner = near->second;
      }
    }
    if (owner == clusters.size()) {
      clusters.push_back({candidate});
      by_left.emplace(box.x, owner);
      widest = std::max(widest, box.width);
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
