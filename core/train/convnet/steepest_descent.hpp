#pragma once

#include "core/train/convnet/sparse_coding.hpp"

namespace midfea::convnet {

// z ← z - η ∂L/∂z on the whole code at once, from the prediction or else from zero. It gives no exact zeros. Stops at a
// loss of `goal` or after `most_steps`, and returns the steps taken.
int steepest_descent(const FilterBank& dictionary, const CodingProblem& problem, int most_steps, Tensor& code,
                     double goal = 0);

}  // namespace midfea::convnet
