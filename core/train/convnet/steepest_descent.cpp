#include "core/train/convnet/steepest_descent.hpp"

#include <algorithm>
#include <utility>

namespace midfea::convnet {

void steepest_descent(const FilterBank& dictionary, const CodingProblem& problem, int steps, Tensor& code) {
  code.reset(dictionary.output_shape(problem.target));
  if (problem.prediction) code = *problem.prediction;
  Tensor trial = code;
  Tensor residual;
  Tensor descent;
  double loss = coding_loss(dictionary, problem, code, residual);
  double lowest = loss;
  correlate(dictionary, residual, descent);
  // Overlapping filters add their curvature, which makes this about the longest stable step if they are unlike.
  float rate = 2.F / (dictionary.maps + dictionary.kernel_area());
  for (int step = 0; step < steps; ++step) {
    const float* predicted = (problem.prediction ? *problem.prediction : code).row(0);
#pragma clang loop vectorize(assume_safety)
    for (std::size_t i = 0; i < code.size(); ++i) {
      const float z = code.values[i];
      const float sign = (z > 0 ? 1.F : 0.F) - (z < 0 ? 1.F : 0.F);
      trial.values[i] = z + rate * (descent.values[i] - problem.sparsity * sign - problem.pull * (z - predicted[i]));
    }
    const double trial_loss = coding_loss(dictionary, problem, trial, residual);
    // Filters that resemble each other need a shorter step. Keeping one that overshot would let training diverge.
    if (trial_loss > 2 * lowest) {
      rate /= 2;
      continue;
    }
    // Values near zero jump back and forth across it, so only a shrinking step lets the loss go on falling.
    if (trial_loss >= loss) rate *= 0.95F;
    loss = trial_loss;
    lowest = std::min(lowest, loss);
    std::swap(code, trial);
    correlate(dictionary, residual, descent);
  }
}

}  // namespace midfea::convnet
