#include "core/train/calibration.hpp"

#include <algorithm>
#include <cmath>

#include "core/heads/head.hpp"

namespace midfea {

Matrix probabilities(Matrix logits) {
  for (auto column : logits.colwise()) softmax({column.data(), static_cast<std::size_t>(column.size())});
  return logits;
}

void calibrate(Affine& classifier, const Matrix& inputs, const TrainingSet& set, const Examples& examples,
               Shifts kind) {
  const Matrix scores = classifier.apply(inputs);
  const float samples = count_samples(examples), doubt = 1 / (samples + 2);
  const Vector weights = set.balance(examples) / examples.size();
  const Matrix wanted = (set.targets(examples).transpose().array() + 1) / 2 * (1 - doubt) + doubt / set.kinds;

  // Newton steps on a convex loss, by turns. The pull towards no shift is worth a few samples of each class.
  const float spread = std::sqrt((scores.rowwise() - scores.colwise().mean()).squaredNorm() / scores.cols()) + 1e-4F;
  const float pull = 2 / samples;
  float scale = 1 / spread;
  Vector shifts = Vector::Zero(set.kinds);
  for (int round = 0; round < 24; ++round) {
    const Matrix shares = probabilities((scale * scores).colwise() + shifts);
    if (kind == Shifts::fitted && round % 3 == 2) {
      const Vector curvatures = (shares.array() * (1 - shares.array())).matrix() * weights;
      shifts.array() -= 0.5F * ((shares - wanted) * weights + pull * shifts).array() / (curvatures.array() + pull);
      continue;
    }
    const Matrix deviations = scores.rowwise() - shares.cwiseProduct(scores).colwise().sum();
    const float slope = -wanted.cwiseProduct(deviations).colwise().sum().dot(weights);
    const float curvature = shares.cwiseProduct(deviations.cwiseAbs2()).colwise().sum().dot(weights) + 1e-12F;
    scale = std::clamp(std::clamp(scale - slope / curvature, scale / 2, scale * 2), 0.1F / spread, 100 / spread);
  }
  classifier.weights *= scale;
  classifier.biases = scale * classifier.biases + shifts;
}

// Iteratively reweighted ridge regression.
Affine fit_regressor(const Matrix& inputs, const TrainingSet& set, const Examples& examples) {
  Vector targets(examples.size());
  for (int i = 0; i < targets.size(); ++i) targets[i] = set.scaled_value(examples[i]);
  Vector weights = Vector::Ones(targets.size());
  Affine fitted;
  for (int round = 0; round < 8; ++round) {
    weights /= weights.sum();
    const Vector mean = inputs * weights;
    const Matrix centred = inputs.colwise() - mean, weighted = centred * weights.asDiagonal();
    const Matrix covariance = times_transposed(weighted, centred);
    const float ridge = 0.3F * covariance.trace() / count_samples(examples) + 1e-9F;
    fitted.weights = solve_ridge(covariance, ridge, weighted * targets).transpose();
    fitted.biases = Vector::Constant(1, targets.dot(weights)) - fitted.weights * mean;
    const Vector errors = (fitted.apply(inputs).transpose() - targets).cwiseAbs();
    weights = 1 / (errors.array() + 0.2F * errors.mean() + 1e-6F);
  }
  return fitted;
}

float mean_loss(const Matrix& outputs, const TrainingSet& set, const Examples& examples) {
  const Matrix shares = probabilities(outputs);
  Vector losses(examples.size());
  for (int i = 0; i < losses.size(); ++i) {
    losses[i] = set.is_regression() ? std::abs(outputs(0, i) - set.scaled_value(examples[i]))
                                    : -std::log(shares(examples[i].kind, i) + 1e-9F);
  }
  return losses.dot(set.balance(examples)) / static_cast<float>(examples.size());
}

}  // namespace midfea
