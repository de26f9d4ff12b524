#include "core/train/convnet/sparse_coding.hpp"

#include <algorithm>
#include <cmath>

namespace midfea::convnet {

double coding_loss(const FilterBank& dictionary, const CodingProblem& problem, const Tensor& code, Tensor& residual) {
  convolve(dictionary, code, problem.target, residual);
  double loss = 0;
#pragma clang loop vectorize(enable)
  for (std::size_t i = 0; i < residual.size(); ++i) {
    const float error = residual.values[i] = problem.target.values[i] - residual.values[i];
    loss += error * error / 2;
  }
  const float* predicted = (problem.prediction ? *problem.prediction : code).row(0);
#pragma clang loop vectorize(enable)
  for (std::size_t i = 0; i < code.size(); ++i) {
    const float gap = code.values[i] - predicted[i];
    loss += problem.sparsity * std::abs(code.values[i]) + problem.pull * gap * gap / 2;
  }
  return loss;
}

void mask_border(int filter_size, Tensor& picture) {
  const auto share = [filter_size](int at, int length) {
    const int most = std::min(filter_size, length - filter_size + 1);
    return static_cast<float>(std::min({at + 1, length - at, most})) / most;
  };
  for (int map = 0; map < picture.maps; ++map) {
    for (int y = 0; y < picture.height; ++y) {
      float* row = picture.row(map, y);
      const float down = share(y, picture.height);
      for (int x = 0; x < picture.width; ++x) row[x] *= down * share(x, picture.width);
    }
  }
}

}  // namespace midfea::convnet
