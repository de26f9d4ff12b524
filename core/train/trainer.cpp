#include "core/train/trainer.hpp"

#include <algorithm>

#include "core/train/basis/adaptation.hpp"
#include "core/train/basis/mirror_images.hpp"
#include "core/train/head/head_training.hpp"
#include "core/train/head/novelty_training.hpp"
#include "core/train/head/validation.hpp"

namespace midfea {
namespace {

Loss loss_for(const TrainingSet& set, const Recipe& recipe) {
  if (set.is_regression()) return Loss::squared;
  return recipe.classifier == Recipe::Classifier::logistic ? Loss::logistic : Loss::squared_hinge;
}

void drop_mirror_images(const std::vector<bool>& handed, TrainingSet& set, Overview& overview) {
  const auto misleads = [&](const Example& example) {
    return handed[example.kind] && example.jitter() == Jitter::mirrored;
  };
  std::erase_if(set.examples, misleads);
  std::vector<int> kept;
  for (int i = 0; i < overview.examples.size(); ++i) {
    if (!misleads(overview.examples[i])) kept.push_back(i);
  }
  if (kept.size() < overview.examples.size()) overview.keep_only(kept);
}

Vector costs_of(const TrainingSet& set, const Tuning& tuning) {
  Vector costs = set.balance(set.examples);
  for (int i = 0; i < costs.size(); ++i) costs[i] *= tuning.cost_of(set.examples[i]);
  return costs;
}

// The held-out examples that the head is judged on: the pictures themselves, and of a network that was tuned with
// labels only those withheld from it. A class with none of those keeps its others, as a class of one sample does.
std::vector<int> choose_judged(const Examples& held_out, int kinds, bool only_withheld) {
  std::vector<bool> has_withheld(kinds);
  for (const Example& example : held_out) {
    if (only_withheld && example.placement.fold() == 0) has_withheld[example.kind] = true;
  }
  std::vector<int> judged;
  for (int i = 0; i < held_out.size(); ++i) {
    const Example& example = held_out[i];
    if (example.copy == 0 && (example.placement.fold() == 0 || !has_withheld[example.kind])) judged.push_back(i);
  }
  return judged;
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

  Overview overview = co_await make_overview(set, *samples_);
  Tuning tuning = initial_tuning(recipe(), samples_->blocks());
  const std::vector<bool> handed = find_handed_classes(set, overview, tuning.block_weights);
  drop_mirror_images(handed, set, overview);
  if (recipe().adapt) tuning = co_await adapt(tuning, set, overview);

  const FeatureSpace space(samples_->blocks(), tuning.block_weights, rows_of(set.examples), host);
  const LinearTask task{set,           space, samples_->similarities(), loss_for(set, recipe()), costs_of(set, tuning),
                        recipe().seed, host};
  const Discriminants discriminants = co_await fit_discriminants(task);

  format::ModelSpec model = samples_->dictionary();
  model.block_weights.assign(space.weights().begin(), space.weights().end());
  model.basis =
      std::make_unique<format::BasisSpec>(format::BasisSpec{.scores = static_cast<std::uint32_t>(set.outputs())});
  space.quantise(discriminants.directions, *model.basis);
  model.novelty = std::make_unique<format::NoveltySpec>(train_novelty(
      task, discriminants, overview, *samples_, request.sensitivity.value_or(recipe().sensitivity), *model.basis));
  if (set.is_regression()) {
    model.head.Set(format::RegressorSpec(set.regressor));
  } else {
    model.head.Set(format::ClassifierSpec{.labels = set.labels});
  }

  const std::vector<int> judged = choose_judged(discriminants.held_out, set.kinds, samples_->tuned_with_labels());
  const Matrix outputs = co_await train_head(task, discriminants, judged, samples_->summary_block(), recipe(), model);
  co_return Trained{Model(std::move(model)), make_report(set, pick(discriminants.held_out, judged), outputs, handed)};
}

}  // namespace midfea
