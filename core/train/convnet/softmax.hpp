#pragma once

#include <span>
#include <vector>

#include "core/base/task.hpp"
#include "core/train/solvers/algebra.hpp"

namespace midfea::convnet {

// The classifier on top of a network while it trains: softmax(weights (features - centre) + biases).
struct Softmax {
  std::vector<float> centre;
  std::vector<float> weights;  // by class, then feature
  std::vector<float> biases;
};

// Multinomial logistic regression. Both take a column of features for each of the first labels.
Task<Softmax> fit_softmax(Matrix features, std::span<const int> labels, int classes);
// The mean cross-entropy of the samples when each fifth in turn is held out.
Task<float> held_out_loss(Matrix features, std::span<const int> labels, int classes);

}  // namespace midfea::convnet
