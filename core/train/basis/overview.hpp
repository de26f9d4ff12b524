#pragma once

#include "core/train/samples/training_set.hpp"

namespace midfea {

// A few hundred examples, even across the classes: enough to choose a model's settings by methods of cubic cost.
struct Overview {
  Examples examples;          // whole samples, with no more copies than one of each kind
  std::vector<Matrix> grams;  // of each block

  Matrix gram(const Vector& block_weights) const;
  void keep_only(const std::vector<int>& positions);
};

Task<Overview> make_overview(const TrainingSet& set, const SampleSet& samples);

}  // namespace midfea
