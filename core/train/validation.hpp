#pragma once

#include "core/train/report.hpp"
#include "core/train/training_set.hpp"

namespace midfea {

// `scores` has a column for each held-out example.
Report make_report(const TrainingSet& set, const Examples& held_out, const Matrix& scores);

}  // namespace midfea
