#include "core/train/head/neuron_selectivity.hpp"

#include <algorithm>
#include <cmath>

#include "core/math/random.hpp"

namespace midfea {
namespace {

using Eigen::placeholders::all;

constexpr int activation_steps = 4;
constexpr int encoder_steps = 2;
constexpr float starting_slope = 2;
constexpr int neurons_per_job = 64;

Matrix sigmoid(const MatrixRef& logits) { return 1 / (1 + (-logits.array()).min(60).exp()); }

// Row sparsity leaves each class few neurons, and the products below skip the rest.
std::vector<int> active_rows(const MatrixRef& activations) {
  const Vector totals = activations.cwiseAbs().rowwise().sum();
  std::vector<int> rows;
  for (int row = 0; row < totals.size(); ++row) {
    if (totals[row] != 0) rows.push_back(row);
  }
  return rows;
}

void add_overlaps(Matrix& overlaps, const MatrixRef& activations, float sign) {
  const std::vector<int> rows = active_rows(activations);
  const Matrix active = activations(rows, all);
  overlaps(rows, rows) += sign * times_transposed(active, active);
}

}  // namespace

// Equation (8): the objective as a function of one class's activations.
struct NeuronSolver::ClassTerms {
  const Matrix& decoder;
  const Matrix& others;  // H/c H/cᵀ
  Matrix inputs;
  Matrix encoded;
  float alpha, beta, gamma, lambda;

  struct Point {
    Matrix errors, spreads, crossings;
    float own = 0;      // the terms that involve this class alone
    float between = 0;  // its share of the γ term, which the other classes count once more
    float smooth() const { return own + 2 * between; }
  };

  Point at(const Matrix& h) const {
    const std::vector<int> rows = active_rows(h);
    const Matrix active = h(rows, all);
    Point point{times(decoder(all, rows), active) - inputs, h.colwise() - h.rowwise().mean(),
                times(others(all, rows), active)};
    point.own = point.errors.squaredNorm() + alpha * (h - encoded).squaredNorm() + beta * point.spreads.squaredNorm();
    point.between = gamma * point.crossings.cwiseProduct(h).sum();
    return point;
  }
  Matrix gradient(const Matrix& h, const Point& point) const {
    return 2 * (transposed_times(decoder, point.errors) + alpha * (h - encoded) + beta * point.spreads +
                2 * gamma * point.crossings);
  }
  // The proximal step for the λ term and the bound.
  Matrix shrink(const Matrix& h, float step) const {
    const Matrix positive = h.cwiseMax(0);
    const Vector kept = (1 - step * lambda / (positive.rowwise().norm().array() + 1e-12F)).max(0);
    return kept.asDiagonal() * positive;
  }
};

NeuronSolver::NeuronSolver(Matrix inputs, const std::vector<int>& counts, const NeuronRecipe& recipe, const Host& host)
    : inputs_(std::move(inputs)), starts_{0}, step_sizes_(counts.size(), 0.1F), recipe_(recipe), host_(host) {
  for (const int count : counts) starts_.push_back(starts_.back() + count);
  inputs_.conservativeResize(inputs_.rows() + 1, Eigen::NoChange);
  inputs_.bottomRows(1).setOnes();
  // The encoder descends in partly whitened coordinates. Whitening in full would chase the weak directions' noise.
  const Matrix covariance = times_transposed(inputs_, inputs_) / inputs_.cols();
  whitened_ = solve_ridge(covariance, 1 / static_cast<float>(inputs_.rows()), inputs_);
}

void NeuronSolver::start(const std::vector<int>& firing, const Matrix& weights, float bias) {
  activations.setZero(weights.rows(), inputs_.cols());
  for (int i = 0; i < firing.size(); ++i) activations(firing[i], i) = 1;
  decoder = (times_transposed(inputs_.topRows(weights.cols()), activations) + 1e-3F * weights.transpose());
  decoder = (decoder.array() + 1e-9F).matrix().colwise().normalized();
  encoder.resize(weights.rows(), inputs_.rows());
  encoder << weights, Vector::Constant(weights.rows(), bias);
}

void NeuronSolver::start_at_random(int neurons, std::uint64_t seed) {
  const auto x = inputs_.topRows(inputs_.rows() - 1);
  Random random(seed);
  activations.resize(neurons, x.cols());
  for (float& value : activations.reshaped()) value = random.uniform() / static_cast<float>(neurons);
  decoder = (times_transposed(x, activations.cwiseAbs2()).array() + 1e-9F).matrix().colwise().normalized();
  // W starts as Dᵀ, and b so that a neuron's own pattern gives its usual activation.
  const float usual = std::min(0.7F * static_cast<float>(kinds()) / static_cast<float>(neurons), 0.7F);
  encoder.resize(neurons, inputs_.rows());
  encoder << starting_slope * decoder.transpose(),
      Vector::Constant(neurons, std::log(usual / (1 - usual)) - starting_slope);
}

Matrix NeuronSolver::encode(const MatrixRef& inputs) const {
  return sigmoid(times(encoder.leftCols(inputs.rows()), inputs).colwise() + encoder.col(inputs.rows()));
}

Matrix NeuronSolver::overlaps() const {
  Matrix sum = Matrix::Zero(activations.rows(), activations.rows());
  for (int kind = 0; kind < kinds(); ++kind) add_overlaps(sum, columns_of(activations, kind), 1);
  return sum;
}

NeuronSolver::ClassTerms NeuronSolver::terms_of(int kind, const Matrix& overlaps) const {
  const Matrix inputs = columns_of(inputs_, kind).topRows(decoder.rows());
  return {decoder,
          overlaps,
          inputs,
          encode(inputs),
          recipe_.alpha,
          recipe_.beta,
          recipe_.gamma * static_cast<float>(kinds()) / static_cast<float>(inputs_.cols()),
          recipe_.lambda * std::sqrt(static_cast<float>(inputs.cols()))};
}

double NeuronSolver::objective() const {
  Matrix others = overlaps();
  double sum = 0;
  for (int kind = 0; kind < kinds(); ++kind) {
    const Matrix h = columns_of(activations, kind);
    add_overlaps(others, h, -1);
    const ClassTerms terms = terms_of(kind, others);
    const ClassTerms::Point point = terms.at(h);
    sum += point.own + point.between + terms.lambda * h.rowwise().norm().sum();
    add_overlaps(others, h, 1);
  }
  return sum;
}

Matrix NeuronSolver::activation_gradient(int kind) const {
  const Matrix h = columns_of(activations, kind);
  Matrix others = overlaps();
  add_overlaps(others, h, -1);
  const ClassTerms terms = terms_of(kind, others);
  return terms.gradient(h, terms.at(h));
}

void NeuronSolver::update_activations() {
  Matrix others = overlaps();
  for (int kind = 0; kind < kinds(); ++kind) {
    Matrix h = columns_of(activations, kind);
    add_overlaps(others, h, -1);
    const ClassTerms terms = terms_of(kind, others);
    ClassTerms::Point point = terms.at(h);
    float& step = step_sizes_[kind];
    for (int i = 0; i < activation_steps; ++i, step *= 1.2F) {
      const Matrix gradient = terms.gradient(h, point);
      for (int attempt = 0; attempt < 20; ++attempt, step /= 2) {
        Matrix next = terms.shrink(h - step * gradient, step);
        ClassTerms::Point reached = terms.at(next);
        const float bound =
            point.smooth() + gradient.cwiseProduct(next - h).sum() + (next - h).squaredNorm() / (2 * step);
        if (!(reached.smooth() <= bound + 1e-6F * point.smooth())) continue;
        h = std::move(next);
        point = std::move(reached);
        break;
      }
    }
    add_overlaps(others, h, 1);
    activations.middleCols(starts_[kind], h.cols()) = h;
  }
}

Matrix NeuronSolver::decoder_gradient() const {
  Matrix gradient = Matrix::Zero(decoder.rows(), decoder.cols());
  for (int kind = 0; kind < kinds(); ++kind) {
    const std::vector<int> rows = active_rows(columns_of(activations, kind));
    const Matrix active = columns_of(activations, kind)(rows, all);
    const Matrix errors = times(decoder(all, rows), active) - columns_of(inputs_, kind).topRows(decoder.rows());
    gradient(all, rows) += 2 * times_transposed(errors, active);
  }
  return gradient;
}

// Each column in turn goes to its exact minimum on the unit sphere.
void NeuronSolver::update_decoder() {
  const Matrix products = overlaps();
  Matrix gradient = decoder_gradient();
  for (int j = 0; j < decoder.cols(); ++j) {
    const Vector best = 2 * products(j, j) * decoder.col(j) - gradient.col(j);
    if (best.norm() < 1e-9F) continue;
    const Vector change = best.normalized() - decoder.col(j);
    decoder.col(j) += change;
    for (int later = j + 1; later < decoder.cols(); ++later) {
      if (products(later, j) != 0) gradient.col(later) += 2 * products(later, j) * change;
    }
  }
}

Matrix NeuronSolver::encoder_slopes(const MatrixRef& outputs, int first_neuron) const {
  const auto errors = (outputs - activations.middleRows(first_neuron, outputs.rows())).array();
  return 2 * recipe_.alpha * errors * outputs.array() * (1 - outputs.array());
}

Matrix NeuronSolver::encoder_gradient() const {
  return times_transposed(encoder_slopes(sigmoid(times(encoder, inputs_)), 0), inputs_);
}

// Neurons are independent here. Each takes a Gauss-Newton step along its gradient, if that lowers its error.
void NeuronSolver::update_neurons(int first, int count, float pace) {
  const Matrix wanted = activations.middleRows(first, count);
  Matrix logits = times(encoder.middleRows(first, count), inputs_), outputs = sigmoid(logits);
  Vector caution = Vector::Ones(count);
  for (int step = 0; step < encoder_steps; ++step) {
    const Matrix direction = times_transposed(encoder_slopes(outputs, first), whitened_),
                 moves = times(direction, inputs_);
    const Matrix effects = moves.array() * outputs.array() * (1 - outputs.array());
    Vector lengths = effects.cwiseProduct(outputs - wanted).rowwise().sum().array() /
                     (effects.rowwise().squaredNorm().array() + 1e-30F);
    lengths = lengths.cwiseMin((3 / (moves.cwiseAbs().rowwise().maxCoeff().array() + 1e-30F)).matrix())
                  .cwiseProduct(pace * caution);
    const Matrix tried = sigmoid(logits - lengths.asDiagonal() * moves);
    const Vector better =
        ((tried - wanted).rowwise().squaredNorm().array() < (outputs - wanted).rowwise().squaredNorm().array())
            .cast<float>();
    lengths = lengths.cwiseProduct(better);
    caution = better.array() + (1 - better.array()) * caution.array() / 3;
    encoder.middleRows(first, count) -= lengths.asDiagonal() * direction;
    logits -= lengths.asDiagonal() * moves;
    outputs += better.asDiagonal() * (tried - outputs);
  }
}

void NeuronSolver::update_encoder(float pace) {
  const auto neurons = static_cast<int>(encoder.rows());
  host_.parallel_for((neurons + neurons_per_job - 1) / neurons_per_job, [&](std::size_t job) {
    const int first = static_cast<int>(job) * neurons_per_job;
    update_neurons(first, std::min(neurons_per_job, neurons - first), pace);
  });
}

Task<> NeuronSolver::solve(float pace) {
  for (int round = 0; round < recipe_.rounds; ++round) {
    update_activations();
    update_decoder();
    update_encoder(pace);
    co_yield Progress{"training the NS layer", static_cast<float>(round + 1) / static_cast<float>(recipe_.rounds)};
  }
}

}  // namespace midfea
