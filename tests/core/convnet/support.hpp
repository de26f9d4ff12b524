#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "core/train/convnet/network.hpp"

namespace midfea::convnet {

inline Tensor noise(Shape shape, Random& random, float spread = 1) {
  Tensor tensor(shape);
  for (float& value : tensor.values) value = spread * random.normal();
  return tensor;
}

inline double dot(std::span<const float> a, std::span<const float> b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0., std::plus(), std::multiplies<double>());
}

// The length of a - b over the length of b.
inline double relative_error(std::span<const float> a, std::span<const float> b) {
  if (a.size() != b.size()) return INFINITY;
  return std::sqrt(std::max(0., dot(a, a) - 2 * dot(a, b) + dot(b, b)) / dot(b, b));
}

// Calls visit(weight, index in the input) for each tap of the window behind one output.
template <typename Visit>
void for_each_tap(const FilterBank& bank, Shape input, int map, int y, int x, Visit visit) {
  const float* weight = bank.filter(map).data();
  for (int i = 0; i < bank.fan_in; ++i) {
    const int source = bank.sources[map * bank.fan_in + i];
    for (int dy = 0; dy < bank.size; ++dy) {
      for (int dx = 0; dx < bank.size; ++dx) {
        visit(*weight++, (source * input.height + y * bank.step + dy) * input.width + x * bank.step + dx);
      }
    }
  }
}

// Every parameter different, so that none can stand in for another.
inline Stage varied_stage(int inputs, const StageLayout& layout, Random& random) {
  Stage stage = Stage::random(inputs, layout, random);
  for (float& bias : stage.biases) bias = random.uniform(-0.3F, 0.3F);
  for (float& gain : stage.gains) gain *= random.uniform(0.5F, 1.5F);
  for (float& threshold : stage.thresholds) threshold = random.uniform(0.2F, 0.8F);
  return stage;
}

}  // namespace midfea::convnet
