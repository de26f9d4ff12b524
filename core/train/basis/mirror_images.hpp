#pragma once

#include "core/train/basis/overview.hpp"

namespace midfea {

// For each class, whether its mirror image is another class and the other way round, as with a left and a right hand.
// In a regression it is true of every bin or of none: whether mirroring reverses the answer.
std::vector<bool> find_handed_classes(const TrainingSet& set, const Overview& overview, const Vector& block_weights);

}  // namespace midfea
