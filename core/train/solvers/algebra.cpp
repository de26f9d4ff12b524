#include "core/train/solvers/algebra.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

#include "core/base/error.hpp"
#include "core/heads/head.hpp"

namespace midfea {
namespace {

// Rounding can leave a nearly singular matrix indefinite, so the ridge grows until it factorises.
Eigen::LLT<Matrix> factorise(Matrix& gram, float ridge) {
  for (int attempt = 0; attempt < 12; ++attempt, ridge = ridge * 4 + 1e-7F) {
    gram.diagonal().array() += ridge;
    Eigen::LLT<Matrix> factors(gram);
    if (factors.info() == Eigen::Success && factors.matrixLLT().diagonal().allFinite()) return factors;
  }
  throw Error(ErrorCode::bad_data, "Training failed, because the samples gave equations that have no solution.");
}

}  // namespace

Matrix times(const MatrixRef& a, const MatrixRef& b) { return a * b; }
Matrix transposed_times(const MatrixRef& a, const MatrixRef& b) { return a.transpose() * b; }
Matrix times_transposed(const MatrixRef& a, const MatrixRef& b) { return a * b.transpose(); }

Matrix solve_ridge(Matrix gram, float ridge, const MatrixRef& right) {
  Matrix solution = right;
  factorise(gram, ridge).solveInPlace(solution);
  return solution;
}

Matrix inverse_root(Matrix gram, float ridge) {
  const Eigen::Index size = gram.rows(), panel = 128;
  const Eigen::LLT<Matrix> factors = factorise(gram, ridge);
  gram.setIdentity();
  // The inverse is triangular too: solving by panels skips its zeros.
  for (Eigen::Index first = 0; first < size; first += panel) {
    const Eigen::Index rest = size - first;
    factors.matrixLLT()
        .bottomRightCorner(rest, rest)
        .triangularView<Eigen::Lower>()
        .solveInPlace(gram.block(first, first, rest, std::min(panel, rest)));
  }
  return gram;
}

Matrix probabilities(Matrix logits) {
  for (auto column : logits.colwise()) softmax({column.data(), static_cast<std::size_t>(column.size())});
  return logits;
}

PrincipalComponents principal_components(const Matrix& samples) {
  const Vector mean = samples.rowwise().mean();
  const Matrix centred = samples.colwise() - mean;
  const Eigen::SelfAdjointEigenSolver<Matrix> solver(times_transposed(centred, centred) / samples.cols());
  return {mean, solver.eigenvectors().rowwise().reverse(), solver.eigenvalues().reverse().cwiseMax(0)};
}

}  // namespace midfea
