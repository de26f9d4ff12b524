#include "core/train/basis/mirror_images.hpp"

namespace midfea {
namespace {

constexpr float mirror_ridge = 0.02F;
// Scores are meant to be ±1, so a perfect swap of two classes gives each other's mirror images a lead of 2.
constexpr float swapping_lead = 0.3F;

}  // namespace

// What does a classifier that has seen no mirror image make of them?
std::vector<bool> find_handed_classes(const TrainingSet& set, const Overview& overview, const Vector& block_weights) {
  std::vector<int> plain, mirrored;
  for (int i = 0; i < overview.examples.size(); ++i) {
    (overview.examples[i].jitter() == Jitter::mirrored ? mirrored : plain).push_back(i);
  }
  std::vector<bool> handed(set.kinds);
  if (mirrored.empty()) return handed;

  const Matrix gram = overview.gram(block_weights);
  Matrix taught = set.targets(pick(overview.examples, plain));
  const Eigen::RowVectorXf usual = taught.colwise().mean();
  taught.rowwise() -= usual;
  const Matrix scores = times(gram(mirrored, plain), solve_ridge(gram(plain, plain), mirror_ridge, taught));
  const Examples examples = pick(overview.examples, mirrored);
  if (set.is_regression()) {
    const Matrix wanted = set.targets(examples).rowwise() - usual;
    handed.assign(set.kinds, scores.col(0).dot(wanted.col(0)) < 0);
    return handed;
  }

  Matrix means = Matrix::Zero(set.kinds, set.kinds);
  Vector counts = Vector::Zero(set.kinds);
  for (int i = 0; i < examples.size(); ++i) {
    means.row(examples[i].kind) += scores.row(i) + usual;
    ++counts[examples[i].kind];
  }
  means = counts.cwiseMax(1).cwiseInverse().asDiagonal() * means;
  const Matrix leads = means.colwise() - means.diagonal();
  for (int kind = 0; kind < set.kinds; ++kind) {
    handed[kind] = leads.row(kind).transpose().cwiseMin(leads.col(kind)).maxCoeff() > swapping_lead;
  }
  return handed;
}

}  // namespace midfea
