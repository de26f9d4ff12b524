#pragma once

#include "core/train/report.hpp"
#include "core/train/samples/training_set.hpp"

namespace midfea {

// `outputs` has a column for each example: what the head says of it when it is held out. `handed` marks the classes
// that were taught without their mirror images.
Report make_report(const TrainingSet& set, const Examples& held_out, const Matrix& outputs,
                   const std::vector<bool>& handed);

}  // namespace midfea
