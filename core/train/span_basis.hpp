#pragma once

#include "core/train/feature_space.hpp"
#include "core/train/head_training.hpp"

namespace midfea {

// Appends orthonormal directions that span the training pictures. The NS layer then acts on the features themselves,
// as in the paper, since nothing outside that span could reach W or D. The model grows by a row for each picture.
Task<HeadInputs> add_span_basis(const TrainingSet& set, const Similarities* similarities, const FeatureSpace& space,
                                format::BasisSpec& basis);

}  // namespace midfea
