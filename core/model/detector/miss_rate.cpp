#include "core/model/detector/miss_rate.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace midfea {

void MissRateCurve::add_frame(std::span<const Detection> found, std::span<const Region> objects) {
  match(found, objects, true);
  ++frames_;
}

void MissRateCurve::add_crop(std::span<const Detection> found, const Region& object) {
  match(found, {&object, 1}, false);
}

void MissRateCurve::match(std::span<const Detection> found, std::span<const Region> objects, bool complete) {
  std::vector<Detection> ranked(found.begin(), found.end());
  std::ranges::stable_sort(ranked, std::greater{}, &Detection::score);
  std::vector<Region> unclaimed(objects.begin(), objects.end());
  for (const Detection& detection : ranked) {
    const auto overlap = [&](const Region& object) { return intersection_over_union(object, detection.box); };
    const auto nearest = std::ranges::max_element(unclaimed, {}, overlap);
    const bool hit = nearest != unclaimed.end() && overlap(*nearest) > 0.5F;
    if (hit) unclaimed.erase(nearest);
    if (hit || complete) outcomes_.push_back({detection.score, hit});
  }
  objects_ += objects.size();
}

std::vector<OperatingPoint> MissRateCurve::points() const {
  std::vector<Outcome> ranked = outcomes_;
  std::ranges::sort(ranked, std::greater{}, &Outcome::score);
  std::vector<OperatingPoint> curve;
  double hits = 0;
  double errors = 0;
  for (const Outcome& outcome : ranked) {
    ++(outcome.hit ? hits : errors);
    if (!curve.empty() && curve.back().threshold == outcome.score) curve.pop_back();
    curve.push_back(
        {outcome.score, errors / std::max<std::size_t>(frames_, 1), 1 - hits / std::max<std::size_t>(objects_, 1)});
  }
  return curve;
}

OperatingPoint MissRateCurve::at_threshold(float threshold) const {
  OperatingPoint reached;
  for (const OperatingPoint& point : points()) {
    if (point.threshold >= threshold) reached = point;
  }
  reached.threshold = threshold;
  return reached;
}

OperatingPoint MissRateCurve::at_false_positives(double per_frame) const {
  OperatingPoint reached;
  for (const OperatingPoint& point : points()) {
    if (point.false_positives <= per_frame) reached = point;
  }
  return reached;
}

double MissRateCurve::log_average() const {
  constexpr int rates = 9;
  // One perfect point would otherwise make the whole mean zero.
  constexpr double least = 1e-10;
  double sum = 0;
  for (int i = 0; i < rates; ++i) {
    sum += std::log(std::max(least, at_false_positives(std::pow(10, -2.0 * i / (rates - 1))).miss_rate));
  }
  return std::exp(sum / rates);
}

}  // namespace midfea
