#include "core/train/dictionary/dead_leaves.hpp"

#include <algorithm>
#include <cmath>

namespace midfea {

Image dead_leaves(int width, int height, Random& random) {
  constexpr int leaves = 400;
  Image picture;
  picture.resize(width, height);
  const auto side = static_cast<float>(std::max(width, height));
  const float saturation = random.uniform(0, 80);
  for (int leaf = 0; leaf < leaves; ++leaf) {
    const float radius = leaf == 0 ? 2 * side : 0.015F * side / std::sqrt(random.uniform(0.002F, 1));
    const float centre_x = random.uniform(0, static_cast<float>(width));
    const float centre_y = random.uniform(0, static_cast<float>(height));
    const float grey = random.uniform(10, 245);
    std::uint32_t colour = 0;
    for (int channel = 0; channel < 3; ++channel) {
      const float level = std::clamp(grey + random.uniform(-saturation, saturation), 0.0F, 255.0F);
      colour |= static_cast<std::uint32_t>(level) << (8 * channel);
    }
    for (int y = 0; y < height; ++y) {
      const float down = static_cast<float>(y) - centre_y;
      if (std::abs(down) >= radius) continue;
      const float reach = std::sqrt(radius * radius - down * down);
      const auto at = [&](float x) {
        return picture.pixels.begin() + y * width + std::clamp(static_cast<int>(x), 0, width);
      };
      std::fill(at(centre_x - reach), at(centre_x + reach), colour);
    }
  }
  return picture;
}

}  // namespace midfea
