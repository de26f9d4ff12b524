#include "core/train/convnet/softmax.hpp"

#include <cmath>
#include <utility>

#include "core/train/head/calibration.hpp"
#include "core/train/solvers/dual_descent.hpp"

namespace midfea::convnet {
namespace {

// For features whose mean squared length is 1.
constexpr float softmax_cost = 100;
constexpr int softmax_sweeps = 12;
constexpr int probe_folds = 5;

struct Kernel {
  Vector centre;
  float scale = 0;
  Matrix gram;
};

Kernel centre_features(Matrix& features) {
  Kernel kernel{features.rowwise().mean()};
  features.colwise() -= kernel.centre;
  kernel.gram = transposed_times(features, features);
  kernel.scale = 1 / (kernel.gram.diagonal().mean() + 1e-6F);
  kernel.gram *= kernel.scale;
  return kernel;
}

// Sample i is in fold i % probe_folds.
DualProblem solve_without(int fold, const Matrix& gram, std::span<const int> labels, int classes) {
  Matrix targets = Matrix::Constant(gram.cols(), classes, -1);
  Vector costs(gram.cols());
  for (int i = 0; i < gram.cols(); ++i) {
    targets(i, labels[i]) = 1;
    costs[i] = i % probe_folds == fold ? 0 : softmax_cost;
  }
  DualProblem problem(Loss::logistic, std::move(targets), std::move(costs));
  Random random(0);
  for (int sweep = 0; sweep < softmax_sweeps && problem.sweep(gram, random) > dual_tolerance;) ++sweep;
  return problem;
}

std::vector<float> flat(const Matrix& matrix) { return {matrix.data(), matrix.data() + matrix.size()}; }

}  // namespace

Task<Softmax> fit_softmax(Matrix features, std::span<const int> labels, int classes) {
  const Kernel kernel = centre_features(features);
  co_yield Progress{"starting the classifier", 0.5F};
  const Matrix duals = kernel.scale * solve_without(-1, kernel.gram, labels, classes).duals;
  co_return Softmax{flat(kernel.centre), flat(times(features, duals)), std::vector<float>(classes)};
}

Task<float> held_out_loss(Matrix features, std::span<const int> labels, int classes) {
  const Matrix gram = centre_features(features).gram;
  float loss = 0;
  for (int fold = 0; fold < probe_folds; ++fold) {
    co_yield Progress{"validating the sparsity", static_cast<float>(fold) / probe_folds};
    const Matrix shares = probabilities(solve_without(fold, gram, labels, classes).scores.transpose());
    for (int i = fold; i < gram.cols(); i += probe_folds) loss -= std::log(shares(labels[i], i) + 1e-6F);
  }
  co_return loss / gram.cols();
}

}  // namespace midfea::convnet
