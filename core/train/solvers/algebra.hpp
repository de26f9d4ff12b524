#pragma once

#include <Eigen/Core>

// Dense algebra for training. Eigen's products and solvers are slow to compile, so they are instantiated here once.
namespace midfea {

// Samples are columns, as in the papers.
using Matrix = Eigen::MatrixXf;
using Vector = Eigen::VectorXf;
using MatrixRef = Eigen::Ref<const Matrix>;

Matrix times(const MatrixRef& a, const MatrixRef& b);             // a b
Matrix transposed_times(const MatrixRef& a, const MatrixRef& b);  // aᵀ b
Matrix times_transposed(const MatrixRef& a, const MatrixRef& b);  // a bᵀ

// Each takes a positive semi-definite matrix and adds `ridge` to its diagonal. It throws for any other matrix.
Matrix solve_ridge(Matrix gram, float ridge, const MatrixRef& right);
// The inverse of the lower Cholesky factor L, so that the inverse of the matrix is resultᵀ result.
Matrix inverse_root(Matrix gram, float ridge);

// The softmax of each column.
Matrix probabilities(Matrix logits);

struct PrincipalComponents {
  Vector mean;
  Matrix directions;  // columns, the strongest first
  Vector variances;
};
PrincipalComponents principal_components(const Matrix& samples);

}  // namespace midfea
