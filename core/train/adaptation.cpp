#include "core/train/adaptation.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace midfea {
float knob(const char* name, float fallback);
namespace {

using Eigen::placeholders::all;

constexpr int rounds = 6;
// The cubic cost of this many examples is a few hundredths of a second.
const int usual_examples = knob("AEX", 400);
constexpr int most_examples = 1000;
// How much one sample must gain to pay for moving a setting by a factor of e.
const float reluctance = knob("REL", 0.5F);

// Replaces the predictions by the loss's gradient.
float score(Matrix& predictions, const Matrix& targets, const Vector& weights, bool regression) {
  const Matrix wrong = weights.asDiagonal() * ((1 - targets.array()) / (2 * (targets.cols() - 1))).matrix();
  const Matrix deviations = predictions.array() - predictions.cwiseProduct(wrong).sum();
  const float variance = deviations.cwiseAbs2().cwiseProduct(wrong).sum() + knob("VF", 1e-3F);
  const bool relative = knob("KAPPA", 0) > 0 && !regression;
  const float sharpness = relative ? knob("KAPPA", 0) / std::sqrt(variance) : knob("SHARP", 2.5F);
  float loss = 0;
  for (int i = 0; i < predictions.rows(); ++i) {
    auto row = predictions.row(i).array();
    if (regression) {
      const float error = row[0] - targets(i, 0), size = std::sqrt(error * error + 0.01F);
      loss += weights[i] * size;
      row.setZero();
      row[0] = weights[i] * error / size;
      continue;
    }
    const auto truth = (targets.row(i).array() + 1) / 2;
    row = (sharpness * (row - row.maxCoeff())).exp();
    row /= row.sum();
    loss -= weights[i] * std::log((row * truth).sum() + 1e-20F);
    row = weights[i] * sharpness * (row - truth);
  }
  if (relative) predictions -= predictions.cwiseProduct(deviations).sum() / variance * deviations.cwiseProduct(wrong);
  return loss;
}

// Whole samples, with no more copies than one of each kind.
Examples choose_examples(const TrainingSet& set, std::uint64_t seed) {
  Examples examples = set.examples;
  std::erase_if(examples, [](const Example& example) { return example.copy >= jitter_kinds; });
  const int per_sample = 1 + std::ranges::max(examples, {}, &Example::copy).copy;
  const int wanted = set.is_regression() ? most_examples : std::max(usual_examples, 4 * per_sample * set.kinds);
  return pick(examples, even_subset(examples, set.kinds, std::min(wanted, most_examples), seed));
}

}  // namespace

Tuning initial_tuning(const Recipe& recipe, std::span<const Block> blocks) {
  Tuning tuning{Vector(blocks.size()), Vector::Constant(jitter_kinds, recipe.cost)};
  for (int b = 0; b < blocks.size(); ++b) {
    const int stream = blocks[b].stream;
    const float weight = stream < recipe.streams.size() ? recipe.streams[stream].weight : recipe.embedding_weight;
    float share = std::pow(static_cast<float>(blocks[b].size), knob("LEV", 0)), total = 0;
    for (const Block& other : blocks)
      total += other.stream == stream ? std::pow(static_cast<float>(other.size), knob("LEV", 0)) : 0;
    tuning.block_weights[b] = weight * share / total;
  }
  tuning.block_weights /= tuning.block_weights.sum();
  tuning.costs[static_cast<int>(Jitter::mirrored)] = knob("MC", 0.3F);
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
    if (part < 0 || jitter_of_copy(examples[i].copy) == Jitter::mirrored) weights[i] = 0;
    if (examples[i].copy > 0) weights[i] *= examples[i].copy == 1 ? knob("VJ", 1) : knob("VL", 1);
  }
  std::erase_if(parts, [](const std::vector<int>& part) { return part.empty(); });
  Matrix residuals = Matrix::Zero(targets.rows(), targets.cols()), pulls = residuals;
  for (const auto& part : parts) residuals(part, all) = solve_ridge(inverse(part, part), 0, duals(part, all));

  Matrix slopes = targets - residuals;
  const float loss = score(slopes, targets, weights / std::max(weights.sum(), 1e-6F), set.is_regression());
  Matrix mixed = Matrix::Zero(inverse.rows(), inverse.cols());
  for (const auto& part : parts) {
    const Matrix pull = solve_ridge(inverse(part, part), 0, -slopes(part, all));
    pulls(part, all) = pull;
    mixed(all, part) = times(inverse(all, part), times_transposed(residuals(part, all), pull));
  }
  return {loss, times(mixed - times_transposed(duals, pulls), inverse)};
}

Task<Tuning> adapt(Tuning start, const TrainingSet& set, const SampleSet& samples) {
  const Examples examples = choose_examples(set, samples.recipe().seed);
  const std::vector<Row> rows = rows_of(examples);
  Similarities own(samples.blocks());
  if (samples.similarities() == nullptr) co_await own.cover(rows, true, samples.host());
  const Similarities& similarities = samples.similarities() != nullptr ? *samples.similarities() : own;

  const auto blocks = static_cast<int>(start.block_weights.size());
  std::vector<Matrix> grams;
  Vector spreads(blocks);
  for (int b = 0; b < blocks; ++b) {
    Matrix& gram = grams.emplace_back(similarities.gram(rows, Vector::Unit(blocks, b)));
    const Vector means = gram.rowwise().mean();
    gram = ((gram.colwise() - means).rowwise() - means.transpose()).array() + means.mean();
    spreads[b] = gram.diagonal().mean() + 1e-4F;
  }

  // The settings are logarithms of the change from the start. Each has its own step, which halves when it overshoots.
  const auto originals = static_cast<float>(std::ranges::count(examples, 0, &Example::copy));
  const Vector balance = set.balance(examples);
  Eigen::ArrayXf settings = Eigen::ArrayXf::Zero(blocks + jitter_kinds), steps = settings + 0.7F,
                 last_slopes = settings;
  Eigen::ArrayXf stiffness = settings + reluctance / originals;
  steps.tail(jitter_kinds) = 1.2F;
  stiffness.tail(jitter_kinds) *= knob("RELC", 0.1F);
  Tuning best = start;
  float best_objective = INFINITY;
  for (int round = 0; round < rounds; ++round) {
    Tuning tuning{start.block_weights.array() * settings.head(blocks).exp(),
                  start.costs.array() * settings.tail(jitter_kinds).exp()};
    tuning.block_weights /= tuning.block_weights.sum();
    const Vector shares = tuning.block_weights / tuning.block_weights.dot(spreads);
    Vector ridges(rows.size());
    for (int i = 0; i < ridges.size(); ++i)
      ridges[i] = 0.5F / (tuning.costs[static_cast<int>(jitter_of_copy(examples[i].copy))] * balance[i]);
    Matrix gram = Matrix::Constant(rows.size(), rows.size(), 0.1F);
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
      slopes[blocks + static_cast<int>(jitter_of_copy(examples[i].copy))] -= ridges[i] * held_out.gradient(i, i);
    slopes = slopes / loss + 2 * stiffness * settings;
    steps = (slopes * last_slopes < 0).select(steps / 2, steps);
    settings -= steps * slopes.sign();
    last_slopes = slopes;
    co_yield Progress{"adapting to the task", static_cast<float>(round + 1) / rounds};
  }
  if (knob("V", 0) > 0) {
    for (float w : best.block_weights) std::printf(" %.2f", w);
    for (float w : best.costs) std::printf(" C%.2f", w);
    std::printf(" L%.3f\n", std::exp(best_objective));
  }
  co_return best;
}

}  // namespace midfea
