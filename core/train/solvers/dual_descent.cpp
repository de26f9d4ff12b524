#include "core/train/solvers/dual_descent.hpp"

#include <algorithm>
#include <cmath>

namespace midfea {
namespace {

struct Moves {
  double squares = 0;
  int count = 0;
};

[[gnu::noinline]] void move(DualProblem& problem, const Matrix& gram, int row, int output, float change) {
  problem.duals(row, output) += change;
  problem.scores.col(output) += change * gram.col(row);
}

void sweep_output(DualProblem& problem, const Matrix& gram, const std::vector<int>& order, int output, Moves& moves) {
  for (const int row : order) {
    const float target = problem.targets(row, output), dual = problem.duals(row, output);
    const float slack = 0.5F / problem.costs[row], curvature = gram(row, row) + slack;
    float next = dual + (target - problem.scores(row, output) - slack * dual) / curvature;
    if (problem.loss == Loss::squared_hinge && next * target < 0) next = 0;
    if (next == dual) continue;
    const float gradient = (next - dual) * curvature;
    moves.squares += gradient * gradient;
    ++moves.count;
    if (std::abs(gradient) > dual_tolerance / 4) move(problem, gram, row, output, next - dual);
  }
}

// A row's duals are cost · (truth - p), where p is the softmax of the scores that those duals give. That is solved for
// the scores by Newton's method, whose Hessian is a diagonal plus one outer product.
void visit_logistic(DualProblem& problem, const Matrix& gram, int row, Moves& moves) {
  using Array = Eigen::ArrayXf;
  const float cost = problem.costs[row], reach = cost * gram(row, row);
  const Array truth = (problem.targets.row(row).transpose().array() > 0).cast<float>();
  const Array duals = problem.duals.row(row).transpose();
  Array scores = problem.scores.row(row).transpose(), shares;
  const Array goal = scores - gram(row, row) * duals + reach * truth;
  for (int step = 0; step < 20; ++step) {
    shares = (scores - scores.maxCoeff()).exp();
    shares /= shares.sum();
    const Array diagonal = 1 + reach * shares, plain = (goal - scores - reach * shares) / diagonal;
    const Array change = plain + reach * shares / diagonal * ((shares * plain).sum() / (shares / diagonal).sum());
    const float largest = change.abs().maxCoeff();
    if (largest < 1e-3F) break;
    scores += change * std::min(1.0F, 2 / largest);
  }
  const Array changes = cost * (truth - shares) - duals;
  moves.squares += changes.square().sum() * gram(row, row) * gram(row, row) / 16;
  ++moves.count;
  for (int output = 0; output < changes.size(); ++output) {
    if (std::abs(changes[output]) > dual_tolerance / 8) move(problem, gram, row, output, changes[output]);
  }
}

}  // namespace

DualProblem::DualProblem(Loss kind, Matrix wanted, Vector row_costs)
    : loss(kind),
      targets(std::move(wanted)),
      duals(Matrix::Zero(targets.rows(), targets.cols())),
      scores(duals),
      costs(std::move(row_costs)) {}

float DualProblem::sweep(const Matrix& gram, Random& random) {
  std::vector<int> order = random.permutation(targets.rows());
  std::erase_if(order, [&](int row) { return costs[row] == 0; });
  Moves moves;
  if (loss == Loss::logistic) {
    for (const int row : order) visit_logistic(*this, gram, row, moves);
  } else {
    for (int output = 0; output < targets.cols(); ++output) sweep_output(*this, gram, order, output, moves);
  }
  return static_cast<float>(std::sqrt(moves.squares / std::max(moves.count, 1)));
}

}  // namespace midfea
