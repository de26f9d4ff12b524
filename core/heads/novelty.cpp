#include "core/heads/novelty.hpp"

#include <algorithm>
#include <functional>

namespace midfea {

Familiarity Familiarity::of(std::span<const float> projected, int scores) {
  float top[2] = {projected[0], projected[0]};
  std::partial_sort_copy(projected.begin(), projected.begin() + scores, top, top + 2, std::greater());
  return {projected[scores], top[0] - top[1]};
}

}  // namespace midfea
