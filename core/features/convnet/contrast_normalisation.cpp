#include "core/features/convnet/contrast_normalisation.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/features/convnet/encoder.hpp"

namespace midfea::convnet {
namespace {

constexpr float sigma_per_side = 1.591F / 9;
// A quarter of a grey level, squared: a flat picture stays flat, and its rounding errors are not magnified.
constexpr float least_variance = 1e-6F;

std::vector<float> gaussian(int window) {
  std::vector<float> weights(window);
  const int radius = window / 2;
  for (int i = 0; i < window; ++i) {
    const float distance = static_cast<float>(i - radius) / (sigma_per_side * window);
    weights[i] = decay(distance * distance / 2);
  }
  return weights;
}

// Adds the weighted neighbours of each of `count` runs of `run` values. Neighbours beyond the ends are zero.
void add_neighbours(std::span<const float> weights, const float* input, int count, int run, float* output) {
  const int radius = static_cast<int>(weights.size() / 2);
  for (int offset = -radius; offset <= radius; ++offset) {
    const float weight = weights[offset + radius];
    const int end = std::min(count, count - offset) * run;
    for (int i = std::max(0, -offset) * run; i < end; ++i) output[i] += weight * input[i + offset * run];
  }
}

std::vector<float> inverse_coverage(std::span<const float> weights, int count) {
  std::vector<float> coverage(count);
  add_neighbours(weights, std::vector<float>(count, 1).data(), count, 1, coverage.data());
  for (float& share : coverage) share = 1 / share;
  return coverage;
}

void restore_unit_sum(std::span<const float> weights, Tensor& map) {
  const std::vector<float> across = inverse_coverage(weights, map.width);
  const std::vector<float> down = inverse_coverage(weights, map.height);
  for (int y = 0; y < map.height; ++y) {
    float* row = map.row(0, y);
    for (int x = 0; x < map.width; ++x) row[x] *= across[x] * down[y];
  }
}

}  // namespace

void gaussian_mean(int window, Tensor& map, Tensor& spare, bool transposed) {
  const std::vector<float> weights = gaussian(window);
  if (transposed) restore_unit_sum(weights, map);
  spare.reset(map);
  add_neighbours(weights, map.row(0), map.height, map.width, spare.row(0));
  map.reset(spare);
  for (int y = 0; y < map.height; ++y) add_neighbours(weights, spare.row(0, y), map.width, 1, map.row(0, y));
  if (!transposed) restore_unit_sum(weights, map);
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
