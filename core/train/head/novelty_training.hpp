#pragma once

#include "core/train/basis/linear_svm.hpp"
#include "core/train/basis/overview.hpp"

namespace midfea {

// Appends the likeness to the basis, and sets the scale and threshold of novelty from the held-out examples.
format::NoveltySpec train_novelty(const LinearTask& task, const Discriminants& discriminants, const Overview& overview,
                                  const SampleSet& samples, float sensitivity, format::BasisSpec& basis);

}  // namespace midfea
