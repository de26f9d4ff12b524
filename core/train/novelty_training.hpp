#pragma once

#include "core/train/linear_svm.hpp"

namespace midfea {

// Appends the likeness to the basis, and sets the scale and threshold of novelty from the held-out examples.
format::NoveltySpec train_novelty(const LinearTask& task, const Discriminants& discriminants, format::BasisSpec& basis);

}  // namespace midfea
