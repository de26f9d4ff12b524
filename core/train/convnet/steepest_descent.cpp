#include "core/train/convnet/steepest_descent.hpp"

#include <utility>

namespace midfea::convnet {

void steepest_descent(const FilterBank& dictionary, const CodingProblem& problem, int steps, Tensor& code) {
  code.reset(dictionary.output_shape(problem.target));
  if (problem.prediction) code = *problem.prediction;
  Tensor residual;
  Tensor descent;
  double loss = coding_loss(dictionary, problem, code, residual);
  // Overlapping filters add their curvature, which makes this about the longest stable step.
  float rate = 2.F / (dictionary.maps + dictionary.kernel_area());
  for (int step = 0; step < steps; ++step) {
    correlate(dictionary, residual, descent);
    const float* predicted = (problem.prediction ? *problem.prediction : code).row(0);
#pragma clang loop vectorize(assume_safety)
    for (std::size_t i = 0; i < code.size(); ++i) {
      const float z = code.values[i];
      const float sign = (z > 0 ? 1.F : 0.F) - (z < 0 ? 1.F : 0.F);
      code.values[i] += rate * (descent.values[i] - problem.sparsity * sign - problem.pull * (z - predicted[i]));
    }
    // Values near zero jump back and forth across it, so only a shrinking step lets the loss go on falling.
    const double before = std::exchange(loss, coding_loss(dictionary, problem, code, residual));
    rate *= loss > 2 * before ? 0.3F : loss >= before ? 0.95F : 1;
  }
}

}  // namespace midfea::convnet
