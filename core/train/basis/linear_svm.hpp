#pragma once

#include "core/train/basis/feature_space.hpp"
#include "core/train/samples/training_set.hpp"
#include "core/train/solvers/dual_descent.hpp"

namespace midfea {

struct LinearTask {
  const TrainingSet& set;
  const FeatureSpace& space;
  const Similarities* similarities;  // of the examples, or null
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

// With similarities it is exact, and every fold is held out in turn, but it is quadratic in the examples. Without, the
// same descent runs on small batches, in linear time, and only the first fold is held out.
Task<Discriminants> fit_discriminants(const LinearTask& task);

}  // namespace midfea
