#include <algorithm>
#include <map>

#include "cli/commands/inference.hpp"
#include "cli/commands/lesson.hpp"
#include "cli/report/score_tables.hpp"
#include "cli/system/console.hpp"
#include "cli/system/model_output.hpp"
#include "cli/system/text.hpp"
#include "core/format/model_file.hpp"
#include "core/train/trainer.hpp"

namespace midfea::cli {
namespace {

constexpr std::size_t most_mistakes = 10;

std::string validation_text(const Trained& trained, const std::map<SampleId, const Item*>& items) {
  const auto& [model, report] = trained;
  Scores scores{.samples = static_cast<std::size_t>(report.validated), .confusion = report.confusion};
  if (model.is_regressor()) {
    scores.figures = {mean_absolute_error(report.mean_absolute_error.value_or(0))};
  } else {
    if (report.tested_every_class()) scores.figures = accuracies(report.confusion);
    for (int label = 0; label < report.confusion.classes(); ++label) {
      scores.classes.push_back({model.labels()[label], static_cast<std::size_t>(report.confusion.total(label)),
                                report.confusion.class_accuracy(label)});
    }
  }
  std::string text =
      "On samples that were held out in turn:\n\n" + scores_text(model.labels(), scores) + "\n" + report.scope + "\n\n";
  if (model.is_regressor()) {
    Table worst{{{"Largest errors", "Value", "Taken for"}}};
    for (const auto& miss : std::span(report.worst).first(std::min(report.worst.size(), most_mistakes))) {
      worst.rows.push_back(
          {items.at(miss.sample)->file.path, with_digits(miss.truth, 10), with_digits(miss.predicted, 10)});
    }
    return text + table_text(worst) + "\n";
  }
  if (report.mistakes.empty()) return text;

  Table mistakes{{{"Most confident mistakes", "Class", "Taken for", "Confidence"}}, 3};
  for (const auto& mistake : std::span(report.mistakes).first(std::min(report.mistakes.size(), most_mistakes))) {
    mistakes.rows.push_back({items.at(mistake.sample)->file.path, model.labels()[mistake.truth],
                             model.labels()[mistake.predicted], percent(mistake.confidence)});
  }
  return text + table_text(mistakes) + "\n";
}

Bytes model_file(const Model& model, const std::string& column) {
  if (!model.is_regressor()) return model.save();
  format::ModelSpec spec = model.spec();
  spec.head.AsRegressor()->target = column;
  return encode_model(spec);
}

}  // namespace

void train(const TrainOptions& options) {
  const ModelOutput output(options.output, input_files(options.data, options.embedding));
  Lesson lesson(options, {.embedding_id = options.embedding_id});
  const Dataset& data = lesson.data();

  Trainer trainer(lesson.recipe(), output.host());
  std::map<SampleId, const Item*> items;
  for (std::size_t index = 0; index < data.items.size(); ++index) {
    items[trainer.add(lesson.sample(index))] = &data.items[index];
  }
  const Trained trained = run_with_progress(trainer.train({.labels = data.labels}));
  const Bytes file = model_file(lesson.with_levels(trained.model), options.regress);
  output.save(file);

  for (const std::string& warning : trained.report.warnings) warn(warning);
  if (trained.report.validated > 0) print(validation_text(trained, items));
  print("Saved " + printable(options.output.string()) + " (" + byte_size(file.size()) + "), trained on " +
        counted(trained.report.samples, "sample") +
        (data.has_values ? "" : " of " + counted(data.labels.size(), "class")) +
        (lesson.skipped() > 0 ? "; " + std::to_string(lesson.skipped()) + " skipped" : "") + ".\n");
}

}  // namespace midfea::cli
