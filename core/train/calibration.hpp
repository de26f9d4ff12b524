#pragma once

#include "core/train/training_set.hpp"

// Fits, on held-out scores, what turns scores into answers.
namespace midfea {

// outputs = weights · inputs + biases
struct Affine {
  Matrix weights;
  Vector biases;

  Matrix apply(const MatrixRef& inputs) const { return times(weights, inputs).colwise() + biases; }
};

// The softmax of each column.
Matrix probabilities(Matrix logits);

enum class Shifts { fitted, none };  // without them, calibration changes no label

// Scales a classifier and shifts its classes so that the softmax of its outputs is a calibrated probability. As in
// Platt's method, a few samples that are all right do not prove certainty.
void calibrate(Affine& classifier, const Matrix& inputs, const TrainingSet& set, const Examples& examples,
               Shifts kind = Shifts::fitted);

// The linear layer of a regressor, fitted for the least absolute error.
Affine fit_regressor(const Matrix& inputs, const TrainingSet& set, const Examples& examples);

// The mean cross-entropy or absolute error of the linear layer's outputs.
float mean_loss(const Matrix& outputs, const TrainingSet& set, const Examples& examples);

}  // namespace midfea
