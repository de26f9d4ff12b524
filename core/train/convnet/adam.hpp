#pragma once

#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

namespace midfea::convnet {

// Kingma and Ba's optimiser, for one array of parameters.
struct Adam {
  std::vector<float> mean;
  std::vector<float> square;

  // Takes step number `count`, from 1, and leaves the gradient zero for the next batch.
  void step(std::span<float> parameters, std::span<float> gradient, float rate, std::size_t count) {
    constexpr float keep_mean = 0.9F;
    constexpr float keep_square = 0.99F;
    mean.resize(parameters.size());
    square.resize(parameters.size());
    const float corrected = rate * std::sqrt(1 - std::pow(keep_square, count)) / (1 - std::pow(keep_mean, count));
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      // The small terms keep the moments of an idle parameter out of the slow denormal range.
      mean[i] = keep_mean * mean[i] + (1 - keep_mean) * gradient[i] + 1e-30F;
      square[i] = keep_square * square[i] + (1 - keep_square) * gradient[i] * gradient[i] + 1e-20F;
      parameters[i] -= corrected * mean[i] / std::sqrt(square[i]);
      gradient[i] = 0;
    }
  }
};

}  // namespace midfea::convnet
