#include "core/model/detector/detection.hpp"

#include <algorithm>

namespace midfea {

Region intersection(const Region& a, const Region& b) {
  const float left = std::max(a.x, b.x);
  const float top = std::max(a.y, b.y);
  return {left, top, std::max(0.F, std::min(a.x + a.width, b.x + b.width) - left),
          std::max(0.F, std::min(a.y + a.height, b.y + b.height) - top)};
}

float intersection_over_union(const Region& a, const Region& b) {
  const float shared = area(intersection(a, b));
  return shared > 0 ? shared / (area(a) + area(b) - shared) : 0;
}

float intersection_over_smaller(const Region& a, const Region& b) {
  const float shared = area(intersection(a, b));
  return shared > 0 ? shared / std::min(area(a), area(b)) : 0;
}

}  // namespace midfea
