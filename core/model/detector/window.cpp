#include "core/model/detector/window.hpp"

#include <algorithm>
#include <cmath>

#include "core/model/detector/detection.hpp"

namespace midfea {

BoxCorrection correction_between(const Region& expected, const Region& object) {
  return {(centre_x(object) - centre_x(expected)) / expected.width,
          (centre_y(object) - centre_y(expected)) / expected.height, std::log(object.width / expected.width),
          std::log(object.height / expected.height)};
}

Region corrected(const Region& expected, const BoxCorrection& correction) {
  // A window that is unlike any object gives arbitrary numbers.
  const auto bounded = [&](int i) { return std::clamp(correction[i], -0.5F, 0.5F); };
  return box_around(centre_x(expected) + bounded(0) * expected.width, centre_y(expected) + bounded(1) * expected.height,
                    expected.width * std::exp(bounded(2)), expected.height * std::exp(bounded(3)));
}

}  // namespace midfea
