#pragma once

#include "core/train/samples/training_set.hpp"

namespace midfea {

// What turns held-out scores into the head's outputs: scale · score + shift. It changes no class's rank.
struct Calibration {
  float scale = 1;
  float shift = 0;
  float loss = 0;  // the mean cross-entropy or absolute error that is left
};

// `scores` has a column for each example. The softmax of a classifier's outputs is then a calibrated probability.
Calibration calibrate(const Matrix& scores, const TrainingSet& set, const Examples& examples);

}  // namespace midfea
