#include "core/train/novelty_training.hpp"

#include <algorithm>
#include <cmath>

#include "core/heads/novelty.hpp"

namespace midfea {
float knob(const char* name, float fallback);
namespace {

// A typical held-out picture has a familiarity of 1. These shares of it depend on the scores.
const float best_share = knob("NB", 0.1F);
const float lead_share = knob("NL", 0.3F);
// The threshold leaves this share of held-out pictures below it. It is never above the ceiling, because pictures from
// one sitting are more alike than those that the model will meet.
const float flagged_share = knob("NF", 0.02F);
const float threshold_ceiling = knob("NC", 0.6F);

// Likeness keeps its own block weights, whatever suits the classifier: all photos are alike over a whole picture, and
// only the finer levels tell one scene from another.
Vector likeness_weights(std::span<const Block> blocks) {
  Vector weights(blocks.size());
  for (int b = 0; b < weights.size(); ++b) weights[b] = std::pow(static_cast<float>(blocks[b].size), knob("NP", 0.5F));
  return weights / weights.sum();
}

// The mean picture without each fold in turn, and then of all. Every class counts the same.
Matrix fold_means(const LinearTask& task) {
  const Examples& examples = task.set.examples;
  Matrix shares = task.set.balance(examples).replicate(1, fold_count + 1);
  for (int i = 0; i < examples.size(); ++i) {
    if (const int fold = examples[i].placement.fold(); fold >= 0) shares(i, fold) = 0;
  }
  shares.array().rowwise() /= shares.colwise().sum().array() + 1e-9F;
  FeatureSpace::Directions means = task.space.no_directions(fold_count + 1);
  task.space.add(means, rows_of(examples), shares);
  return std::move(means.sums);
}

format::NoveltySpec scale_novelty(const std::vector<Familiarity>& seen, const TrainingSet& set) {
  const auto count = static_cast<float>(seen.size());
  Familiarity typical;
  for (const Familiarity& one : seen) {
    typical = {typical.likeness + one.likeness / count, typical.best + one.best / count, typical.lead + one.lead / count};
  }
  const float scale = 1 / std::max(typical.likeness, 1e-3F);
  format::NoveltySpec spec{.base = scale};
  if (!set.is_regression()) {
    // The score of a picture with no evidence either way is the mean target.
    const float neutral = 2 / static_cast<float>(set.kinds) - 1;
    spec.best = scale * best_share / std::max(typical.best - neutral, 0.05F);
    spec.lead = scale * lead_share / std::max(typical.lead, 0.05F);
    spec.base = scale * (1 - best_share - lead_share) - spec.best * neutral;
  }
  std::vector<float> familiarities;
  familiarities.reserve(seen.size());
  for (const Familiarity& one : seen) familiarities.push_back(-one.novelty(spec));
  const auto low = familiarities.begin() + static_cast<int>(flagged_share * count);
  std::ranges::nth_element(familiarities, low);
  spec.offset = 1 + std::min(*low, threshold_ceiling);
  return spec;
}

}  // namespace

format::NoveltySpec train_novelty(const LinearTask& task, const Discriminants& discriminants, format::BasisSpec& basis) {
  const Matrix means = fold_means(task);
  const Vector weights = likeness_weights(task.space.blocks());
  task.space.quantise_uncentred(means.rightCols(1), weights, basis);

  format::BasisSpec by_fold{.scores = 1};
  task.space.quantise_uncentred(means, weights, by_fold);
  const Examples& examples = discriminants.held_out;
  const Matrix likenesses = project_rows(by_fold, task.space.blocks(), rows_of(examples), task.host);
  std::vector<Familiarity> seen;
  std::vector<float> projected(task.set.kinds + 1);
  for (int i = 0; i < examples.size(); ++i) {
    const Jitter jitter = jitter_of_copy(examples[i].copy);
    if (jitter != Jitter::none && jitter != Jitter::moved) continue;
    const int fold = examples[i].placement.fold();
    std::ranges::copy(discriminants.scores.col(i), projected.begin());
    projected.back() = likenesses(fold < 0 ? fold_count : fold, i);
    seen.push_back(Familiarity::of(projected, task.set.kinds));
  }
  return scale_novelty(seen, task.set);
}

}  // namespace midfea
