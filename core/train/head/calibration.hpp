#pragma once

#include "core/train/samples/training_set.hpp"

namespace midfea {

// What turns held-out scores into the head's outputs: scale · score + shifts.
struct Calibration {
  float scale = 1;
  Vector shifts;
  float loss = 0;  // the mean cross-entropy or absolute error that is left
};

// `scores` has a column for each example. The softmax of a classifier's outputs is then a calibrated probability.
// Unless `shift_classes` is set, no class's rank changes.
Calibration calibrate(const Matrix& scores, const TrainingSet& set, const Examples& examples, bool shift_classes);

}  // namespace midfea
