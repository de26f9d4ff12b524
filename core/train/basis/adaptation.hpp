#pragma once

#include "core/train/basis/overview.hpp"

namespace midfea {

// What training chooses for the task at hand.
struct Tuning {
  Vector block_weights;  // they add up to 1
  Vector costs;          // the classifier's C for each kind of Jitter: a low one all but ignores those copies

  float cost_of(const Example& example) const { return costs[static_cast<int>(example.jitter())]; }
};

// The recipe's values, before any look at the data.
Tuning initial_tuning(const Recipe& recipe, std::span<const Block> blocks);

// Moves the tuning down the gradient of a held-out loss, which ridge regression gives in closed form. Accuracy would
// not do: on a small set it is soon 100% for every choice. The loss covers jittered copies, so it rewards robustness.
Task<Tuning> adapt(Tuning start, const TrainingSet& set, const Overview& overview);

struct HeldOutLoss {
  float loss = 0;
  Matrix gradient;  // with respect to each entry of the regularised Gram matrix
};

// Ridge regression on `gram`, which includes the ridge, holding out each part of the examples in turn.
HeldOutLoss held_out_loss(Matrix gram, const TrainingSet& set, const Examples& examples);

}  // namespace midfea
