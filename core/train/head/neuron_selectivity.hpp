#pragma once

#include <vector>

#include "core/base/host.hpp"
#include "core/base/task.hpp"
#include "core/train/recipe.hpp"
#include "core/train/solvers/algebra.hpp"

namespace midfea {

// Minimises Kong et al.'s objective (5):
//   |X - D H|² + α |H - sigmoid(W X + b)|² + Σ over classes of (λ |Hc|₂,₁ + β |Hc - mean(Hc)|² + γ |Hcᵀ H/c|²)
// with columns of D at unit length and H not negative. So that one setting suits any amount of data, a class's λ is
// the recipe's times √Nc, and γ is the recipe's over the mean Nc. No update raises the objective.
class NeuronSolver {
 public:
  // The columns of `inputs` are sorted by class, and `counts` gives each class's number, which is at least 1.
  NeuronSolver(Matrix inputs, const std::vector<int>& counts, const NeuronRecipe& recipe, const Host& host);

  Matrix decoder;      // D
  Matrix activations;  // H
  Matrix encoder;      // W, with b as a last column

  // The appendix's two starts. In the first, each input fires the neuron of its cluster, and W and b are given.
  void start(const std::vector<int>& firing, const Matrix& weights, float bias);
  void start_at_random(int neurons, std::uint64_t seed);
  // A `pace` below 1 shortens the encoder's steps, so that it stops early and near its start.
  Task<> solve(float pace);

  void update_activations();
  void update_decoder();
  void update_encoder(float pace);

  // Both of the objective and, apart from the λ term, which the H update handles exactly, of its gradients.
  double objective() const;
  Matrix decoder_gradient() const;             // equation (7)
  Matrix activation_gradient(int kind) const;  // equation (10), for one class's columns
  Matrix encoder_gradient() const;             // equation (13)

  // Equation (1), for any inputs.
  Matrix encode(const MatrixRef& inputs) const;

 private:
  struct ClassTerms;

  Matrix overlaps() const;
  ClassTerms terms_of(int kind, const Matrix& overlaps) const;
  Matrix encoder_slopes(const MatrixRef& outputs, int first_neuron) const;
  void update_neurons(int first, int count, float pace);
  auto columns_of(const Matrix& matrix, int kind) const {
    return matrix.middleCols(starts_[kind], starts_[kind + 1] - starts_[kind]);
  }
  int kinds() const { return static_cast<int>(starts_.size()) - 1; }

  Matrix inputs_;  // X, with a last row of ones
  Matrix whitened_;
  std::vector<int> starts_;
  std::vector<float> step_sizes_;
  NeuronRecipe recipe_;
  const Host& host_;
};

}  // namespace midfea
