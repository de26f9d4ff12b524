#include "core/train/trainer.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/train/adaptation.hpp"
#include "core/train/head_training.hpp"
#include "core/train/linear_svm.hpp"
#include "core/train/novelty_training.hpp"
#include "core/train/span_basis.hpp"
#include "core/train/validation.hpp"

namespace midfea {
namespace {

// Copies below this cost would change nothing, and only slow the descent.
constexpr float negligible_cost = 0.05F;

Loss loss_for(const TrainingSet& set, const Recipe& recipe) {
  if (set.is_regression()) return Loss::squared;
  return recipe.classifier == Recipe::Classifier::logistic ? Loss::logistic : Loss::squared_hinge;
}

TaughtScores score_taught(const LinearTask& task, const format::BasisSpec& basis) {
  const int kinds = task.set.kinds;
  Examples examples = task.set.examples;
  std::erase_if(examples, [](const Example& example) { return example.copy > 0; });
  examples = pick(examples, even_subset(examples, kinds, std::max(100, 8 * kinds), task.seed));
  return {examples, project_rows(basis, task.space.blocks(), rows_of(examples), task.host).topRows(kinds)};
}

Vector costs_of(const TrainingSet& set, const Tuning& tuning) {
  Vector costs = set.balance(set.examples);
  for (int i = 0; i < costs.size(); ++i) costs[i] *= tuning.cost_of(set.examples[i]);
  return costs;
}

// A class with no withheld sample keeps its others, as a class of one sample always does.
void keep_withheld(Discriminants& discriminants, int kinds) {
  const Examples& examples = discriminants.held_out;
  std::vector<bool> has_withheld(kinds);
  for (const Example& example : examples) {
    if (example.placement.fold() == 0) has_withheld[example.kind] = true;
  }
  std::vector<int> kept;
  for (int i = 0; i < examples.size(); ++i) {
    if (examples[i].placement.fold() == 0 || !has_withheld[examples[i].kind]) kept.push_back(i);
  }
  discriminants.scores = Matrix(discriminants.scores(Eigen::placeholders::all, kept));
  discriminants.held_out = pick(examples, kept);
}

}  // namespace

Trainer::Trainer(const Recipe& recipe, const Host& host) : samples_(std::make_unique<SampleSet>(recipe, host)) {}
Trainer::~Trainer() = default;

const Recipe& Trainer::recipe() const { return samples_->recipe(); }
SampleId Trainer::add(Sample sample) { return samples_->add(std::move(sample)); }
void Trainer::remove(SampleId id) { samples_->remove(id); }
void Trainer::retarget(SampleId id, Target target) { samples_->retarget(id, std::move(target)); }
Task<> Trainer::prepare(bool in_full) { return samples_->prepare(in_full); }

Task<Trained> Trainer::train(TrainingRequest request) {
  const Host& host = samples_->host();
  check_request(*samples_, request);
  co_await samples_->prepare(true);
  TrainingSet set = make_training_set(*samples_, request);

  const Overview overview = co_await make_overview(set, *samples_);
  Tuning tuning = initial_tuning(recipe(), samples_->blocks());
  if (recipe().adapt) tuning = co_await adapt(tuning, set, overview);
  if (tuning.costs[static_cast<int>(Jitter::mirrored)] < negligible_cost) {
    std::erase_if(set.examples, [](const Example& example) { return example.jitter() == Jitter::mirrored; });
  }

  const std::vector<Row> rows = rows_of(set.examples);
  const FeatureSpace space(samples_->blocks(), tuning.block_weights, rows, host);
  const LinearTask task{set, space, loss_for(set, recipe()), costs_of(set, tuning), recipe().seed, host};
  const Similarities* similarities = samples_->similarities();
  Task<Discriminants> fitting =
      similarities != nullptr ? fit_in_span(task, similarities->gram(rows, space.weights())) : fit_in_batches(task);
  Discriminants discriminants = co_await fitting;
  if (samples_->tuned_with_labels()) keep_withheld(discriminants, set.kinds);

  format::ModelSpec model = samples_->dictionary();
  model.framing->mirror = request.mirror.value_or(recipe().mirror);
  model.block_weights.assign(space.weights().begin(), space.weights().end());
  model.basis = std::make_unique<format::BasisSpec>(format::BasisSpec{.scores = static_cast<std::uint32_t>(set.kinds)});
  space.quantise(discriminants.directions, *model.basis);
  model.novelty = std::make_unique<format::NoveltySpec>(
      train_novelty(task, discriminants, overview, samples_->strangers(), *model.basis));
  if (set.is_regression()) {
    model.head.Set(format::RegressorSpec(set.regressor));
  } else {
    model.head.Set(format::ClassifierSpec{.labels = set.labels});
  }

  const Matrix& scores = discriminants.scores;
  HeadInputs inputs{discriminants.held_out, scores, scores, true};
  TaughtScores taught;
  if (recipe().neurons.enabled && recipe().basis == Recipe::Basis::span) {
    inputs = co_await add_span_basis(set, similarities, space, *model.basis);
  } else if (recipe().neurons.enabled) {
    taught = score_taught(task, *model.basis);
  }
  co_await train_head(std::move(inputs), std::move(taught), set, recipe(), host, model);
  co_return Trained{Model(std::move(model)), make_report(set, discriminants.held_out, scores)};
}

}  // namespace midfea
