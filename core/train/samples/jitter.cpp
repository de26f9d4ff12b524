#include "core/train/samples/jitter.hpp"

#include <algorithm>
#include <array>

namespace midfea {
namespace {

Warp random_movement(Random& random, float strength) {
  const auto spread = [&](float range) { return random.uniform(-range, range) * strength; };
  return {.tilt = spread(0.09F),
          .zoom = 1 + spread(0.14F),
          .stretch = 1 + spread(0.05F),
          .shift_x = spread(0.07F),
          .shift_y = spread(0.07F)};
}

// Gains are in 256ths: `gains` for each channel, times a shade that starts at `shade` and changes by `slope` a pixel.
[[gnu::noinline]] void relight_row(std::uint32_t* row, int count, std::array<int, 3> gains, int shade, int slope,
                                   int darkest) {
  for (int x = 0; x < count; ++x) {
    const int light = std::min(std::max((shade + x * slope) >> 8, darkest), 256);
    const auto channel = [&](int c) {
      return static_cast<std::uint32_t>(
          std::min((static_cast<int>(row[x] >> (8 * c) & 255) * gains[c] * light + 32768) >> 16, 255));
    };
    row[x] = channel(0) | channel(1) << 8 | channel(2) << 16;
  }
}

// Another exposure and white balance, and a shadow with a soft edge.
void relight(Image& picture, Random& random) {
  const float root = 1 + random.uniform(-0.28F, 0.28F);
  std::array<int, 3> gains{};
  for (int& gain : gains) gain = static_cast<int>(256 * root * root * (1 + random.uniform(-0.12F, 0.12F)));
  const float depth = random.uniform(0.1F, 0.55F);
  const float steepness = 65536 * random.uniform(1, 6) / static_cast<float>(picture.width);
  const float across = random.uniform(-1, 1), down = (random.below(2) == 0 ? 1 : -1) * (1 - std::abs(across));
  const float edge_x = picture.width * random.uniform(0.25F, 0.75F),
              edge_y = picture.height * random.uniform(0.25F, 0.75F);
  for (int y = 0; y < picture.height; ++y) {
    const float shade = 32768 + steepness * (down * (static_cast<float>(y) - edge_y) - across * edge_x);
    relight_row(&picture.pixels[y * picture.width], picture.width, gains, static_cast<int>(shade),
                static_cast<int>(steepness * across), static_cast<int>(256 * depth * depth));
  }
}

}  // namespace

Jitter jitter_of_copy(int copy) {
  static constexpr std::array cycle = {Jitter::mirrored, Jitter::relit, Jitter::swung, Jitter::moved};
  return copy == 0 ? Jitter::none : cycle[(copy - 1) % cycle.size()];
}

Jitterer::Jitterer(const Image& picture, std::uint64_t seed) : warper_(picture), seed_(seed) {
  for (std::size_t i = 0; i < picture.pixels.size(); i += 7)
    seed_ = seed_ * 0x100000001b3 + (picture.pixels[i] & 0xffffff);
}

void Jitterer::make(int copy, Image& result) const {
  const Jitter kind = jitter_of_copy(copy);
  Random random(seed_, copy);
  Warp warp = random_movement(random, kind == Jitter::relit ? 0.3F : kind == Jitter::swung ? 2 : 1);
  if (kind == Jitter::swung) warp.tilt *= 1.7F;
  warp.mirror = kind == Jitter::mirrored;
  warper_.warp(warp, result);
  if (kind == Jitter::relit) relight(result, random);
}

}  // namespace midfea
