#include "core/train/basis/adaptation.hpp"

#include <algorithm>
#include <cmath>

namespace midfea {
namespace {

using Eigen::placeholders::all;

constexpr int rounds = 6;
// What moving a setting by a factor of e must gain, as a share of the loss, times the number of independent groups.
constexpr float weight_reluctance = 1;
constexpr float cost_reluctance = 0.1F;

// How much a held-out example counts. Frames of one burst agree under any settings, so their copies must decide.
float say_of(const Example& example) {
  const Jitter jitter = example.jitter();
  if (example.placement.part < 0) return 0;
  if (jitter == Jitter::none) return example.placement.independent ? 1 : 0.05F;
  return 0.3F;
}

// These two replace the predictions by the loss's gradient.
float absolute_error(Matrix& predictions, const Matrix& targets, const Vector& weights) {
  const Eigen::ArrayXf errors = predictions.col(0) - targets.col(0), sizes = (errors.square() + 0.01F).sqrt();
  predictions.setZero();
  predictions.col(0) = weights.array() * errors / sizes;
  return weights.dot(sizes.matrix());
}

// Cross-entropy of the scores over the spread of the wrong classes' scores. By raw margin the coarse levels of the
// pyramid would always win, though their scores are also the noisiest.
float margin_over_noise(Matrix& predictions, const Matrix& targets, const Vector& weights) {
  const Matrix truth = (targets.array() + 1) / 2;
  const Matrix wrong = weights.asDiagonal() * ((1 - truth.array()) / (truth.cols() - 1)).matrix();
  const Matrix deviations = predictions.array() - predictions.cwiseProduct(wrong).sum();
  const float variance = deviations.cwiseAbs2().cwiseProduct(wrong).sum() + 1e-3F,
              sharpness = 0.6F / std::sqrt(variance);
  const Matrix shares = probabilities(sharpness * predictions.transpose()).transpose();
  predictions = sharpness * weights.asDiagonal() * (shares - truth);
  predictions -= predictions.cwiseProduct(deviations).sum() / variance * deviations.cwiseProduct(wrong);
  return -weights.dot((shares.cwiseProduct(truth).rowwise().sum().array() + 1e-20F).log().matrix());
}

}  // namespace

Tuning initial_tuning(const Recipe& recipe, std::span<const Block> blocks) {
  Tuning tuning{Vector(blocks.size()), Vector::Constant(jitter_kinds, recipe.cost)};
  for (int b = 0; b < blocks.size(); ++b) {
    const int stream = blocks[b].stream;
    const float weight = stream < recipe.streams.size() ? recipe.streams[stream].weight : recipe.embedding_weight;
    // Finer levels start a little ahead.
    const auto share = [](const Block& block) { return std::pow(static_cast<float>(block.size), 0.15F); };
    float total = 0;
    for (const Block& other : blocks) total += other.stream == stream ? share(other) : 0;
    tuning.block_weights[b] = weight * share(blocks[b]) / total;
  }
  tuning.block_weights /= tuning.block_weights.sum();
  return tuning;
}

// With A the inverse and α = A Y, a part's held-out residual is r = inverse(A's block for that part) α. The gradient
// follows from dA = -A dK A.
HeldOutLoss held_out_loss(Matrix gram, const TrainingSet& set, const Examples& examples) {
  const Matrix root = inverse_root(std::move(gram), 0), inverse = transposed_times(root, root);
  const Matrix targets = set.targets(examples), duals = times(inverse, targets);
  std::vector<std::vector<int>> parts(part_count);
  Vector weights = set.balance(examples);
  for (int i = 0; i < examples.size(); ++i) {
    const int part = examples[i].placement.part;
    if (part >= 0) parts[part].push_back(i);
    weights[i] *= say_of(examples[i]);
  }
  std::erase_if(parts, [](const std::vector<int>& part) { return part.empty(); });
  Matrix residuals = Matrix::Zero(targets.rows(), targets.cols()), pulls = residuals;
  for (const auto& part : parts) residuals(part, all) = solve_ridge(inverse(part, part), 0, duals(part, all));

  Matrix slopes = targets - residuals;
  weights /= std::max(weights.sum(), 1e-6F);
  const float loss = (set.is_regression() ? absolute_error : margin_over_noise)(slopes, targets, weights);
  Matrix mixed = Matrix::Zero(inverse.rows(), inverse.cols());
  for (const auto& part : parts) {
    const Matrix pull = solve_ridge(inverse(part, part), 0, -slopes(part, all));
    pulls(part, all) = pull;
    mixed(all, part) = times(inverse(all, part), times_transposed(residuals(part, all), pull));
  }
  return {loss, times(mixed - times_transposed(duals, pulls), inverse)};
}

Task<Tuning> adapt(Tuning start, const TrainingSet& set, const Overview& overview) {
  const Examples& examples = overview.examples;
  // Holding out the only sample of a class says nothing about the settings.
  if (count_samples(examples) < 2 * static_cast<float>(set.kinds)) co_return start;
  const float groups = std::min(count_samples(examples), set.groups_per_class * static_cast<float>(set.outputs()));

  const auto blocks = static_cast<int>(start.block_weights.size());
  std::vector<Matrix> grams = overview.grams;
  Vector spreads(blocks);
  for (int b = 0; b < blocks; ++b) {
    Matrix& gram = grams[b];
    const Vector means = gram.rowwise().mean();
    gram = ((gram.colwise() - means).rowwise() - means.transpose()).array() + means.mean();
    spreads[b] = gram.diagonal().mean() + 1e-4F;
  }

  // The settings are logarithms of the change from the start. Each has its own step, which halves when it overshoots.
  const Vector balance = set.balance(examples);
  Eigen::ArrayXf settings = Eigen::ArrayXf::Zero(blocks + jitter_kinds), steps = settings + 0.7F,
                 last_slopes = settings;
  Eigen::ArrayXf stiffness = settings + weight_reluctance / groups;
  steps.tail(jitter_kinds) = 1.2F;
  stiffness.tail(jitter_kinds) = cost_reluctance / groups;
  Tuning best = start;
  float best_objective = INFINITY;
  for (int round = 0; round < rounds; ++round) {
    Tuning tuning{start.block_weights.array() * settings.head(blocks).exp(),
                  start.costs.array() * settings.tail(jitter_kinds).exp()};
    tuning.block_weights /= tuning.block_weights.sum();
    const Vector shares = tuning.block_weights / tuning.block_weights.dot(spreads);
    Vector ridges(examples.size());
    for (int i = 0; i < ridges.size(); ++i) ridges[i] = 0.5F / (tuning.cost_of(examples[i]) * balance[i]);
    Matrix gram = Matrix::Constant(examples.size(), examples.size(), 0.1F);
    for (int b = 0; b < blocks; ++b) gram += shares[b] * grams[b];
    gram.diagonal() += ridges;

    const HeldOutLoss held_out = held_out_loss(std::move(gram), set, examples);
    const float loss = held_out.loss + 1e-4F, objective = std::log(loss) + (stiffness * settings.square()).sum();
    if (!std::isfinite(objective)) break;
    if (objective < best_objective) {
      best_objective = objective;
      best = tuning;
    }

    Eigen::ArrayXf slopes = Eigen::ArrayXf::Zero(settings.size());
    for (int b = 0; b < blocks; ++b) slopes[b] = shares[b] * held_out.gradient.cwiseProduct(grams[b]).sum();
    slopes.head(blocks) -= slopes.sum() * shares.array() * spreads.array();
    for (int i = 0; i < ridges.size(); ++i)
      slopes[blocks + static_cast<int>(examples[i].jitter())] -= ridges[i] * held_out.gradient(i, i);
    slopes = slopes / loss + 2 * stiffness * settings;
    steps = (slopes * last_slopes < 0).select(steps / 2, steps);
    settings -= steps * slopes.sign();
    last_slopes = slopes;
    co_yield Progress{"adapting to the task", static_cast<float>(round + 1) / rounds};
  }
  co_return best;
}

}  // namespace midfea
