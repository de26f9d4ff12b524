#pragma once

#include "core/train/convnet/sparse_coding.hpp"

namespace midfea::convnet {

// z ← z - η ∂L/∂z on the whole code at once, from the prediction or else from zero. It gives no exact zeros.
void steepest_descent(const FilterBank& dictionary, const CodingProblem& problem, int steps, Tensor& code);

}  // namespace midfea::convnet
