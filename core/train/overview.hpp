#pragma once

#include "core/train/training_set.hpp"

namespace midfea {

// A few hundred examples, even across the classes: enough to choose a model's settings by methods of cubic cost.
struct Overview {
  Examples examples;          // whole samples, with no more copies than one of each kind
  std::vector<Matrix> grams;  // of each block

  Matrix gram(const Vector& block_weights) const;
};

Task<Overview> make_overview(const TrainingSet& set, const SampleSet& samples);

}  // namespace midfea
