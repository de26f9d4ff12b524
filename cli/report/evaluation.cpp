#include "cli/report/evaluation.hpp"

#include <cmath>

namespace midfea::cli {

std::vector<Figure> accuracies(const Confusion& confusion) {
  return {{"accuracy", "Accuracy per image", confusion.accuracy().value_or(0)},
          {"meanClassAccuracy", "Accuracy per class", confusion.mean_class_accuracy().value_or(0)}};
}

Figure mean_absolute_error(double value) { return {"meanAbsoluteError", "Mean absolute error", value, false}; }

Scores score(const Evaluation& evaluation) {
  const int known = static_cast<int>(evaluation.labels.size());
  Scores scores{.confusion = Confusion(known)};
  std::vector<std::size_t> samples(known + evaluation.new_labels.size() + 1);
  std::vector<double> unknowns(samples.size());
  double unknown_total = 0;
  double absolute_error = 0;
  double squared_error = 0;
  for (const Outcome& outcome : evaluation.outcomes) {
    ++samples[outcome.truth];
    unknowns[outcome.truth] += outcome.unknown;
    if (!evaluation.is_regression() && outcome.truth >= known) continue;
    if (!evaluation.is_regression()) scores.confusion.add(outcome.truth, outcome.predicted);
    ++scores.samples;
    unknown_total += outcome.unknown;
    absolute_error += std::abs(outcome.error());
    squared_error += outcome.error() * outcome.error();
  }
  if (scores.samples == 0) throw Error(ErrorCode::bad_data, "None of the pictures to be tested could be read.");

  const auto count = static_cast<double>(scores.samples);
  if (evaluation.is_regression()) {
    scores.figures = {mean_absolute_error(absolute_error / count),
                      {"rootMeanSquareError", "Root mean square error", std::sqrt(squared_error / count), false}};
  } else {
    scores.figures = accuracies(scores.confusion);
  }
  scores.figures.push_back({"unknownRate", "Flagged as unknown", unknown_total / count});

  const auto class_score = [&](int index, const std::string& label) {
    ClassScore result{label, samples[index]};
    if (index < known) result.accuracy = scores.confusion.class_accuracy(index);
    if (result.samples > 0) result.unknown_rate = unknowns[index] / static_cast<double>(result.samples);
    return result;
  };
  int index = 0;
  for (const auto& label : evaluation.labels) scores.classes.push_back(class_score(index++, label));
  for (const auto& label : evaluation.new_labels) scores.new_classes.push_back(class_score(index++, label));
  return scores;
}

}  // namespace midfea::cli
