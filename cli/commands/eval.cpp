#include <algorithm>

#include "cli/commands/inference.hpp"
#include "cli/commands/testing.hpp"
#include "cli/detector/commands.hpp"
#include "cli/report/score_json.hpp"
#include "cli/report/score_page.hpp"
#include "cli/report/score_tables.hpp"
#include "cli/system/console.hpp"
#include "cli/system/output_file.hpp"
#include "cli/system/text.hpp"

namespace midfea::cli {
namespace {

// The model's class of that name or, if letter case is all that differs and nothing else fits, of that spelling.
std::optional<int> find_class(const std::string& label, const std::vector<std::string>& known, const Dataset& data) {
  const auto exact = std::ranges::find(known, label, composed);
  if (exact != known.end()) return exact - known.begin();
  const std::string key = folded(label);
  if (std::ranges::count(known, key, folded) != 1 || std::ranges::count(data.labels, key, folded) != 1) return {};
  return std::ranges::find(known, key, folded) - known.begin();
}

// Numbers the classes of the model and the data together, and adds those that the model lacks to the evaluation.
std::map<std::string, int> match_classes(const Dataset& data, Evaluation& evaluation) {
  std::map<std::string, int> classes;
  for (const std::string& label : evaluation.labels) classes.emplace(label, classes.size());
  bool any_known = false;
  for (const std::string& label : data.labels) {
    if (std::ranges::find(data.items, label, &Item::label) == data.items.end()) continue;
    const std::optional<int> known = find_class(label, evaluation.labels, data);
    classes[label] = known.value_or(evaluation.labels.size() + evaluation.new_labels.size());
    if (!known) evaluation.new_labels.push_back(label);
    any_known = any_known || known;
  }
  if (!any_known) {
    throw Error(ErrorCode::bad_data, "The data has none of the model's classes. The model knows " +
                                         listed(evaluation.labels) + ", and the data has " +
                                         (data.has_values ? "numbers" : listed(data.labels)) + ".");
  }
  if (!evaluation.new_labels.empty()) {
    warn("The model has no class " + listed(evaluation.new_labels) + ". Those samples do not count in the accuracy.");
  }
  return classes;
}

}  // namespace

void eval(const EvalOptions& options) {
  if (!options.report.empty()) check_output(options.report, outputs::page, options.inputs());
  format::ModelSpec spec = read_model_file(options.model);
  if (spec.head.AsDetector() != nullptr) return evaluate_detector(std::move(spec), options);
  if (!options.backgrounds.empty() || options.min_height) {
    throw Error(ErrorCode::bad_setting, "--backgrounds and --min-height are for detectors. Leave them out.");
  }
  const Model model = make_model(std::move(spec), options.model);
  if (!model.is_regressor() && !options.regress.empty()) {
    throw Error(ErrorCode::bad_setting, "This model tells classes apart, and predicts no number. Leave --regress out.");
  }
  const std::string column = options.regress.empty() ? value_column(model) : options.regress;
  const Dataset data =
      load_data_for(model, options, {.purpose = DataRequest::Purpose::testing, .value_column = column});

  Evaluation evaluation{.labels = {model.labels().begin(), model.labels().end()}, .skipped = data.missing};
  const auto classes = model.is_regressor() ? std::map<std::string, int>() : match_classes(data, evaluation);
  std::vector<const Item*> items;
  items.reserve(data.items.size());
  for (const Item& item : data.items) items.push_back(&item);
  evaluation.outcomes = test_model(model, items, classes, [&](const Item&, const std::string& problem) {
    warn_skipped(problem);
    ++evaluation.skipped;
  });

  const Scores scores = score(evaluation);
  print(options.json ? scores_json(evaluation, scores) : scores_text(evaluation.labels, scores));
  if (!options.report.empty()) {
    const std::string title = options.model.filename().string() + " on " + options.data[0].string();
    write_file(options.report, scores_page(title, evaluation, scores, model.needs_picture()));
  }
}

}  // namespace midfea::cli
