#include "core/train/novelty_training.hpp"

#include <algorithm>
#include <cmath>

#include "core/heads/novelty.hpp"

namespace midfea {
namespace {

// The threshold leaves this share of held-out pictures below it.
constexpr float flagged_share = 0.03F;

// A typical held-out picture has a familiarity of 1.
struct NoveltyScale {
  float lead_share;  // of that, and the rest is likeness
  float ceiling;     // of the threshold, since pictures from one sitting are more alike than those to come
};
constexpr NoveltyScale from_zero{0.34F, 0.56F};
// Measured from the strangers, every photo has a fair likeness.
constexpr NoveltyScale from_strangers{0.38F, 0.62F};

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

format::NoveltySpec scale_novelty(const std::vector<Familiarity>& seen, NoveltyScale scale) {
  const auto count = static_cast<float>(seen.size());
  Familiarity typical;
  for (const Familiarity& one : seen)
    typical = {typical.likeness + one.likeness / count, typical.lead + one.lead / count};
  format::NoveltySpec spec{.likeness = (1 - scale.lead_share) / std::max(typical.likeness, 1e-3F),
                           .lead = scale.lead_share / std::max(typical.lead, 0.05F)};
  std::vector<float> familiarities;
  familiarities.reserve(seen.size());
  for (const Familiarity& one : seen) familiarities.push_back(-one.novelty(spec));
  const auto low = familiarities.begin() + static_cast<int>(flagged_share * count);
  std::ranges::nth_element(familiarities, low);
  spec.offset = 1 + std::min(*low, scale.ceiling);
  return spec;
}

}  // namespace

format::NoveltySpec train_novelty(const LinearTask& task, const Discriminants& discriminants,
                                  std::span<const Row> strangers, format::BasisSpec& basis) {
  FeatureSpace::Directions origin = task.space.no_directions(1);
  task.space.add(origin, strangers, Vector::Constant(strangers.size(), 1 / std::max<float>(strangers.size(), 1)));
  const Matrix means = fold_means(task).colwise() - origin.sums.col(0);
  // Whatever suits the classifier, every block has a say in what a scene is like.
  const auto blocks = static_cast<int>(task.space.blocks().size());
  const Vector weights = Vector::Constant(blocks, 1.0F / static_cast<float>(blocks));
  task.space.quantise_from(means.rightCols(1), origin.sums, weights, basis);

  format::BasisSpec by_fold{.scores = 1};
  task.space.quantise_from(means, origin.sums, weights, by_fold);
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
  NoveltyScale scale = strangers.empty() ? from_zero : from_strangers;
  if (task.set.is_regression()) scale.lead_share = 0;
  return scale_novelty(seen, scale);
}

}  // namespace midfea
