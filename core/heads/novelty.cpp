#include "core/heads/novelty.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>

#include "core/heads/layer.hpp"

namespace midfea {

Familiarity Familiarity::of(std::span<const float> projected, int scores) {
  const auto classes = projected.first(scores);
  std::array top = {classes[0], classes[0]};
  std::ranges::partial_sort_copy(classes, top, std::greater());
  const float mean = std::accumulate(classes.begin(), classes.end(), 0.0F) / static_cast<float>(scores);
  return {projected[scores], top[0] - top[1], top[0] - mean};
}

float Familiarity::novelty(const format::NoveltySpec& spec) const {
  const float strangeness = spec.offset - spec.likeness * likeness - spec.lead * lead;
  if (!spec.doubt) return std::max(strangeness, 0.0F);
  const float trust = spec.doubt->likeness * likeness + spec.doubt->lead * lead + spec.doubt->height * height;
  return std::max(strangeness, 1 / (1 + std::max(trust, 0.0F)));
}

bool is_sound(const format::NoveltySpec& spec) {
  return all_modest(std::array{spec.offset, spec.likeness, spec.lead}) &&
         (!spec.doubt || all_modest(std::array{spec.doubt->likeness, spec.doubt->lead, spec.doubt->height}));
}

}  // namespace midfea
