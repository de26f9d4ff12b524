#include "core/train/head/neuron_selectivity.hpp"

#include "tests/core/support.hpp"

namespace midfea::testing {
namespace {

const std::vector<int> class_sizes = {8, 12, 10};
const Host one_thread;

NeuronSolver clustered_solver(NeuronRecipe::Start start) {
  Random random(12);
  Matrix inputs(7, 30);
  for (float& value : inputs.reshaped()) value = 0.15F * random.normal();
  for (int i = 0; i < 30; ++i) inputs(i < 8 ? 0 : i < 20 ? 1 : 2, i) += 1;
  NeuronSolver solver(inputs.colwise().normalized(), class_sizes, {.start = start, .rounds = 40}, one_thread);
  // Two neurons for each class, which start by listening to its own input.
  std::vector<int> firing(30);
  for (int i = 0; i < 30; ++i) firing[i] = 2 * (i < 8 ? 0 : i < 20 ? 1 : 2) + i % 2;
  Matrix weights = Matrix::Zero(6, 7);
  for (int neuron = 0; neuron < 6; ++neuron) weights(neuron, neuron / 2) = 2;
  if (start == NeuronRecipe::Start::random) {
    solver.start_at_random(6, 1);
  } else {
    solver.start(firing, weights, -2);
  }
  return solver;
}

// The relative error of a gradient against central differences of the objective.
float gradient_error(NeuronSolver& solver, Matrix& variable, const Matrix& gradient) {
  Matrix numerical(variable.rows(), variable.cols());
  for (Eigen::Index i = 0; i < variable.size(); ++i) {
    const float value = variable(i), step = 0.005F;
    variable(i) = value + step;
    const double above = solver.objective();
    variable(i) = value - step;
    numerical(i) = static_cast<float>((above - solver.objective()) / (2 * step));
    variable(i) = value;
  }
  return (numerical - gradient).norm() / gradient.norm();
}

}  // namespace

TEST_CASE("the NS objective is the sum of the paper's terms") {
  const Matrix x = Matrix::Identity(2, 3);
  NeuronSolver solver(x, {2, 1}, {.alpha = 1.5F, .beta = 2, .gamma = 3, .lambda = 4}, one_thread);
  solver.decoder = Matrix::Identity(2, 2);
  solver.encoder = Matrix::Zero(2, 3);
  solver.activations.resize(2, 3);
  solver.activations << 1, 0, 1, 0, 0, 2;
  // By hand: reconstruction 6, encoding 3.5, spread 0.5, overlap 1 for each class, and row lengths 1 and 3.
  CHECK(std::abs(solver.objective() - (6 + 1.5 * 3.5 + 2 * 0.5 + 3 / 1.5 * 2 + 4 * (std::sqrt(2) + 3))) < 1e-4);
}

TEST_CASE("the NS gradients match numerical ones") {
  NeuronSolver solver = clustered_solver(NeuronRecipe::Start::random);
  solver.activations.array() += 0.05F;
  Matrix activation_gradient(6, 30);
  for (int kind = 0, first = 0; kind < 3; first += class_sizes[kind++]) {
    const Matrix h = solver.activations.middleCols(first, class_sizes[kind]);
    const float lambda = NeuronRecipe().lambda * std::sqrt(static_cast<float>(class_sizes[kind]));
    activation_gradient.middleCols(first, class_sizes[kind]) =
        solver.activation_gradient(kind) + lambda * h.rowwise().normalized();
  }
  CHECK(gradient_error(solver, solver.activations, activation_gradient) < 0.01F);
  CHECK(gradient_error(solver, solver.decoder, solver.decoder_gradient()) < 0.01F);
  CHECK(gradient_error(solver, solver.encoder, solver.encoder_gradient()) < 0.01F);
}

TEST_CASE("from either start, no NS update raises the objective, and neurons come to fire for one class") {
  for (const auto start : {NeuronRecipe::Start::classes, NeuronRecipe::Start::random}) {
    NeuronSolver solver = clustered_solver(start);
    const double first = solver.objective();
    double last = first;
    for (int update = 0; update < 120; ++update) {
      if (update % 3 == 0) solver.update_activations();
      if (update % 3 == 1) solver.update_decoder();
      if (update % 3 == 2) solver.update_encoder(1);
      CHECK(solver.objective() <= last * 1.0001);
      last = solver.objective();
    }
    CHECK(last < 0.9 * first);
    CHECK(solver.decoder.colwise().norm().isOnes(1e-4F));
    CHECK(solver.activations.minCoeff() >= 0);

    // Each class's prototype wakes some neurons, and those stay quiet for the other classes.
    const Matrix responses = solver.encode(Matrix::Identity(7, 3));
    for (int kind = 0; kind < 3; ++kind) {
      int neuron = 0;
      const float own = responses.col(kind).maxCoeff(&neuron);
      CHECK(own > 0.3F);
      CHECK(responses.row(neuron).sum() - own < 0.3F * own);
    }
  }
}

}  // namespace midfea::testing
