#include "core/train/head/calibration.hpp"

#include <algorithm>
#include <cmath>

namespace midfea {
namespace {

// As in Platt's method, a few groups that are all right do not prove certainty. This, over the number of independent
// groups in a class, is how much of each answer is withheld.
constexpr float doubt_of_one_group = 0.5F;

// Newton's method on a convex loss.
Calibration fit_temperature(const Matrix& scores, const TrainingSet& set, const Examples& examples) {
  const float doubt = doubt_of_one_group / std::max(set.groups_per_class, 2.0F);
  const Vector weights = set.balance(examples) / examples.size();
  const Matrix wanted = (set.targets(examples).transpose().array() + 1) / 2 * (1 - doubt) + doubt / set.kinds;
  const float spread = std::sqrt((scores.rowwise() - scores.colwise().mean()).squaredNorm() / scores.cols()) + 1e-4F;
  float scale = 1 / spread;
  Matrix shares;
  for (int round = 0; round < 12; ++round) {
    shares = probabilities(scale * scores);
    const Matrix deviations = scores.rowwise() - shares.cwiseProduct(scores).colwise().sum();
    const float slope = -wanted.cwiseProduct(deviations).colwise().sum().dot(weights);
    const float curvature = shares.cwiseProduct(deviations.cwiseAbs2()).colwise().sum().dot(weights) + 1e-12F;
    scale = std::clamp(std::clamp(scale - slope / curvature, scale / 2, scale * 2), 0.1F / spread, 100 / spread);
  }
  return {scale, 0, -(wanted.array() * (shares.array() + 1e-20F).log()).colwise().sum().matrix().dot(weights)};
}

// Ridge regression draws its answers towards the mean, and a gain gives some of that back. It is at least 1, because
// held-out samples that say nothing are no reason to forget the ones that were taught.
Calibration fit_gain(const Matrix& scores, const TrainingSet& set, const Examples& examples) {
  const Eigen::ArrayXf wanted = set.targets(examples).col(0), given = scores.row(0).transpose();
  Calibration best{.loss = INFINITY};
  for (const float gain : {1.0F, 1.1F, 1.2F, 1.35F, 1.5F}) {
    const float loss = (gain * given - wanted).abs().mean();
    if (loss < best.loss) best = {gain / value_spread, set.middle, loss};
  }
  return best;
}

}  // namespace

Calibration calibrate(const Matrix& scores, const TrainingSet& set, const Examples& examples) {
  return (set.is_regression() ? fit_gain : fit_temperature)(scores, set, examples);
}

}  // namespace midfea
