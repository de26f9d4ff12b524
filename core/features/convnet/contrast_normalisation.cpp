#include "core/features/convnet/contrast_normalisation.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/features/convnet/encoder.hpp"
#include "core/features/convnet/network_check.hpp"
#include "core/math/accumulators.hpp"

namespace midfea::convnet {
namespace {

constexpr float sigma_per_side = 1.591F / 9;
// Far above rounding errors, so that a flat picture stays flat.
constexpr float least_variance = 1e-8F;

using simd::Floats;
constexpr int tile_vectors = 4;
constexpr int tile = tile_vectors * Floats::size;

// output[i] = Σ weights[tap] · input[i + tap · spacing], for `count` values and up to a tile more.
void weigh_neighbours(std::span<const float> weights, const float* input, int spacing, int count, float* output) {
  for (int i = 0; i < count; i += tile) {
    Floats sums[tile_vectors] = {0, 0, 0, 0};
    const float* values = input + i;
    for (const float weight : weights) {
      simd::unrolled<tile_vectors>(
          [&](int v) { sums[v] += Floats::load_unaligned(values + v * Floats::size) * weight; });
      values += spacing;
    }
    simd::unrolled<tile_vectors>([&](int v) { sums[v].store_unaligned(output + i + v * Floats::size); });
  }
}

// For each place along a line, 1 over the weight that falls inside the line.
void inverse_coverage(std::span<const float> weights, int count, float* inverses) {
  const int radius = static_cast<int>(weights.size() / 2);
  for (int i = 0; i < count; ++i) {
    const int before = std::min(i, radius);
    const int after = std::min(count - 1 - i, radius);
    const bool as_last = i > radius && after == radius;
    const float* centre = weights.data() + radius;
    inverses[i] = as_last ? inverses[i - 1] : 1 / std::accumulate(centre - before, centre + after + 1, 0.F);
  }
}

}  // namespace

void gaussian_mean(int window, Tensor& map, Tensor& spare, bool transposed) {
  const int radius = window / 2;
  float gaussian[widest_window];
  for (int i = 0; i < window; ++i) {
    const float distance = static_cast<float>(i - radius) / (sigma_per_side * window);
    gaussian[i] = decay(distance * distance / 2);
  }
  const std::span<const float> weights(gaussian, window);

  // With zeros between the rows and around them, each pass runs over the map as one line.
  const int width = map.width;
  const int stride = width + radius;
  const int count = map.height * stride;
  spare.reshape({3, 1, count + window * stride + 2 * tile});
  float* padded = spare.row(0);
  float* blurred = spare.row(1);
  float* across = spare.row(2);
  float* down = across + width;
  inverse_coverage(weights, width, across);
  inverse_coverage(weights, map.height, down);
  const auto copy_row = [&](const float* from, float* to, int y, bool rescaled) {
    const float share = down[y];
    for (int x = 0; x < width; ++x) to[x] = rescaled ? from[x] * (across[x] * share) : from[x];
  };

  std::ranges::fill(spare.map(0), 0.F);
  for (int y = 0; y < map.height; ++y) copy_row(map.row(0, y), padded + (y + radius) * stride + radius, y, transposed);
  weigh_neighbours(weights, padded, stride, count + radius, blurred);
  weigh_neighbours(weights, blurred, 1, count, padded);
  for (int y = 0; y < map.height; ++y) copy_row(padded + y * stride, map.row(0, y), y, !transposed);
}

void normalise_contrast(const format::ConvContrast& contrast, Tensor& maps, ContrastState& state) {
  if (contrast.window() == 0 || maps.area() == 0) return;
  const Shape plane{1, maps.height, maps.width};
  const std::size_t area = plane.area();
  const float share = 1.F / maps.maps;
  state.mean.reset(plane);
  state.deviation.reset(plane);
  state.inverse.reshape(plane);
  float* mean = state.mean.row(0);
  float* deviation = state.deviation.row(0);
  float* inverse = state.inverse.row(0);

  for (int map = 0; map < maps.maps; ++map) {
    const float* values = maps.row(map);
    for (std::size_t i = 0; i < area; ++i) mean[i] += values[i] * share;
  }
  gaussian_mean(contrast.window(), state.mean, state.spare);

  for (int map = 0; map < maps.maps; ++map) {
    const float* values = maps.row(map);
    for (std::size_t i = 0; i < area; ++i) deviation[i] += (values[i] - mean[i]) * (values[i] - mean[i]);
  }
  gaussian_mean(contrast.window(), state.deviation, state.spare);
  for (std::size_t i = 0; i < area; ++i) deviation[i] = std::sqrt(deviation[i] * share + least_variance);

  const float floor = contrast.floor() > 0 ? contrast.floor() : std::accumulate(deviation, deviation + area, 0.) / area;
  state.floor = floor;
  for (std::size_t i = 0; i < area; ++i) inverse[i] = 1 / std::max(deviation[i], floor);
  for (int map = 0; map < maps.maps; ++map) {
    float* values = maps.row(map);
    for (std::size_t i = 0; i < area; ++i) values[i] = (values[i] - mean[i]) * inverse[i];
  }
}

void normalise_picture(const format::ConvContrast& contrast, const Image& picture, Tensor& grey, ContrastState& state) {
  grey.reshape({1, picture.height, picture.width});
  std::ranges::transform(picture.pixels, grey.values.begin(), [](std::uint32_t pixel) {
    const int luma = 77 * (pixel & 255) + 150 * (pixel >> 8 & 255) + 29 * (pixel >> 16 & 255);
    return static_cast<float>(luma) * (1.F / (255 * 256));
  });
  normalise_contrast(contrast, grey, state);
}

}  // namespace midfea::convnet
