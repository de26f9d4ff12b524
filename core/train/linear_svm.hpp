#pragma once

#include "core/train/dual_descent.hpp"
#include "core/train/feature_space.hpp"
#include "core/train/training_set.hpp"

namespace midfea {

struct LinearTask {
  const TrainingSet& set;
  const FeatureSpace& space;
  Loss loss;
  Vector costs;  // for each of the set's examples
  std::uint64_t seed;
  const Host& host;
};

// The discriminant directions, and what they say of pictures that they were not trained on. All that follows them is
// fitted to those held-out scores, since on its own training pictures a classifier this wide is always sure and right.
struct Discriminants {
  FeatureSpace::Directions directions;
  Examples held_out;
  Matrix scores;  // a column for each of those
};

// Exact, with every fold held out in turn, but quadratic in the examples. `gram` is as Similarities::gram() gives it.
Task<Discriminants> fit_in_span(const LinearTask& task, Matrix gram);

// The same descent on small batches, in linear time. Only the first fold is held out.
Task<Discriminants> fit_in_batches(const LinearTask& task);

}  // namespace midfea
