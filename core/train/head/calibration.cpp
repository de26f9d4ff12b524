#include "core/train/head/calibration.hpp"

#include <algorithm>
#include <cmath>

namespace midfea {
namespace {

// As in Platt's method, a few groups that are all right do not prove certainty. This, over the number of independent
// groups in a class, is how much of each answer is withheld.
constexpr float doubt_of_one_group = 0.5F;

// Newton steps on a convex loss, by turns. The pull towards no shift is worth a few groups.
Calibration fit_temperature(const Matrix& scores, const TrainingSet& set, const Examples& examples,
                            bool shift_classes) {
  const float doubt = doubt_of_one_group / std::max(set.groups_per_class, 2.0F);
  const Vector weights = set.balance(examples) / examples.size();
  const Matrix wanted = (set.targets(examples).transpose().array() + 1) / 2 * (1 - doubt) + doubt / set.kinds;
  const float spread = std::sqrt((scores.rowwise() - scores.colwise().mean()).squaredNorm() / scores.cols()) + 1e-4F;
  float scale = 1 / spread;
  Matrix shares;
  Vector shifts = Vector::Zero(set.kinds);
  const float pull = 2 / static_cast<float>(set.groups);
  for (int round = 0; round < (shift_classes ? 24 : 12); ++round) {
    shares = probabilities((scale * scores).colwise() + shifts);
    if (shift_classes && round % 3 == 2) {
      const Vector curvatures = (shares.array() * (1 - shares.array())).matrix() * weights;
      shifts.array() -= 0.5F * ((shares - wanted) * weights + pull * shifts).array() / (curvatures.array() + pull);
      continue;
    }
    const Matrix deviations = scores.rowwise() - shares.cwiseProduct(scores).colwise().sum();
    const float slope = -wanted.cwiseProduct(deviations).colwise().sum().dot(weights);
    const float curvature = shares.cwiseProduct(deviations.cwiseAbs2()).colwise().sum().dot(weights) + 1e-12F;
    scale = std::clamp(std::clamp(scale - slope / curvature, scale / 2, scale * 2), 0.1F / spread, 100 / spread);
  }
  return {scale, shifts, -(wanted.array() * (shares.array() + 1e-20F).log()).colwise().sum().matrix().dot(weights)};
}

// Ridge regression draws its answers towards the mean, and a gain gives some of that back. It is at least 1, because
// held-out samples that say nothing are no reason to forget the ones that were taught.
Calibration fit_gain(const Matrix& scores, const TrainingSet& set, const Examples& examples) {
  const Eigen::ArrayXf wanted = set.targets(examples).col(0), given = scores.row(0).transpose();
  Calibration best{.loss = INFINITY};
  for (const float gain : {1.0F, 1.1F, 1.2F, 1.35F, 1.5F}) {
    const float loss = (gain * given - wanted).abs().mean();
    if (loss < best.loss) best = {gain / value_spread, Vector::Constant(1, set.middle), loss};
  }
  return best;
}

}  // namespace

Calibration calibrate(const Matrix& scores, const TrainingSet& set, const Examples& examples, bool shift_classes) {
  return set.is_regression() ? fit_gain(scores, set, examples) : fit_temperature(scores, set, examples, shift_classes);
}

}  // namespace midfea
