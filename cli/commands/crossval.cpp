#include <algorithm>
#include <cmath>
#include <set>

#include "cli/commands/lesson.hpp"
#include "cli/commands/splits.hpp"
#include "cli/commands/testing.hpp"
#include "cli/report/score_json.hpp"
#include "cli/report/score_tables.hpp"
#include "cli/system/console.hpp"
#include "cli/system/text.hpp"
#include "cli/system/threads.hpp"
#include "core/train/trainer.hpp"

namespace midfea::cli {
namespace {

constexpr int default_folds = 5;
// With more groups than this, the folds share one trainer, so that features are computed once.
constexpr std::size_t most_separate_groups = 10;

std::vector<Split> make_splits(const Dataset& data, const CrossvalOptions& options, Random random) {
  if (options.train_per_class > 0)
    return {split_per_class(data, options.train_per_class, options.test_per_class, random)};
  if (!options.group.empty()) return split_by_group(data, options.folds, random);
  return split_into_folds(data, options.folds > 0 ? options.folds : default_folds, random);
}

bool learns_dictionary(Recipe recipe) {
  const Settings settings = recipe.settings();
  return std::ranges::none_of(settings.entries(), [](const Settings::Entry& entry) {
    return entry.key == "dictionary" && entry.value == "shared";
  });
}

// Trains a model for each split of one repeat.
class SplitTrainer {
 public:
  SplitTrainer(Lesson& lesson, const Recipe& recipe, bool shared) : lesson_(lesson), recipe_(recipe) {
    if (!shared) return;
    shared_.emplace(recipe, parallel_host());
    for (std::size_t index = 0; index < lesson.data().items.size(); ++index) {
      ids_.push_back(shared_->add(lesson.sample(index)));
    }
  }

  Model train(const Split& split, const std::string& title) {
    // A class that lies wholly in the held-out part cannot be learned, and its samples count as mistakes.
    std::set<std::string> present;
    for (const std::size_t index : split.training) present.insert(lesson_.data().items[index].label);
    TrainingRequest request{.labels = lesson_.data().labels};
    std::erase_if(request.labels, [&](const std::string& label) { return !present.contains(label); });
    if (request.labels.size() == 1) {
      throw Error(ErrorCode::bad_data, "In " + title + ", only the class " + in_quotes(request.labels[0]) +
                                           " is left to train on. Each class needs several samples, bursts or groups.");
    }
    if (shared_) {
      for (const std::size_t index : split.testing) request.excluded.push_back(ids_[index]);
      return lesson_.with_levels(run_with_progress(shared_->train(request), title).model);
    }
    Trainer trainer(recipe_, parallel_host());
    for (const std::size_t index : split.training) trainer.add(lesson_.sample(index));
    return lesson_.with_levels(run_with_progress(trainer.train(request), title).model);
  }

 private:
  Lesson& lesson_;
  Recipe recipe_;
  std::optional<Trainer> shared_;
  std::vector<SampleId> ids_;
};

void add_spreads(std::vector<Figure>& figures, const std::vector<std::vector<Figure>>& splits) {
  if (splits.size() < 2) return;
  const auto count = static_cast<double>(splits.size());
  for (std::size_t figure = 0; figure < figures.size(); ++figure) {
    double mean = 0;
    double squares = 0;
    for (const auto& split : splits) mean += split[figure].value / count;
    for (const auto& split : splits) squares += std::pow(split[figure].value - mean, 2);
    figures[figure].spread = std::sqrt(squares / (count - 1));
  }
}

}  // namespace

void crossval(const CrossvalOptions& options) {
  check_fold_count(options.folds);
  Lesson lesson(options, {.group_column = options.group});
  // The other two ways follow a protocol of the user's own.
  if (options.train_per_class == 0 && options.group.empty()) lesson.infer_bursts();
  const Dataset& data = lesson.data();
  std::map<std::string, int> classes;
  for (const std::string& label : data.labels) classes.emplace(label, classes.size());
  const auto skip = [&](const Item& item, const std::string& problem) { lesson.skip(item, problem); };

  Evaluation all{.labels = data.labels};
  CrossValidation folds;
  for (int repeat = 0; repeat < options.repeats; ++repeat) {
    const std::vector<Split> splits = make_splits(data, options, Random(options.seed, repeat));
    Recipe recipe = lesson.recipe();
    recipe.seed += repeat;
    const bool shared =
        !options.group.empty() && splits.size() > most_separate_groups && !recipe.dictionary_reads_labels();
    folds.dictionary_saw_held_out_pictures = shared && data.has_pictures && learns_dictionary(recipe);
    SplitTrainer trainer(lesson, recipe, shared);
    for (std::size_t fold = 0; fold < splits.size(); ++fold) {
      const std::string title = "split " + std::to_string(repeat * splits.size() + fold + 1) + " of " +
                                std::to_string(options.repeats * splits.size());
      std::vector<const Item*> held_out;
      for (const std::size_t index : splits[fold].testing) held_out.push_back(&data.items[index]);
      const std::vector<Outcome> outcomes = test_model(trainer.train(splits[fold], title), held_out, classes, skip);
      if (outcomes.empty()) continue;
      folds.splits.push_back(score({.labels = data.labels, .outcomes = outcomes}).figures);
      all.outcomes.insert(all.outcomes.end(), outcomes.begin(), outcomes.end());
    }
  }

  all.skipped = lesson.skipped();
  Scores scores = score(all);
  add_spreads(scores.figures, folds.splits);
  if (folds.dictionary_saw_held_out_pictures) {
    note("The folds share one dictionary, which saw every picture, unlabelled. No held-out label was seen.");
  }
  print(options.json ? scores_json(all, scores, &folds)
                     : scores_text(all.labels, scores) + "\nOver " + counted(folds.splits.size(), "split") +
                           (folds.splits.size() > 1 ? "; ± is the standard deviation between them.\n" : ".\n"));
}

}  // namespace midfea::cli
