#include "core/train/validation.hpp"

#include <algorithm>
#include <cmath>

#include "core/heads/head.hpp"
#include "core/train/calibration.hpp"

namespace midfea {
namespace {

constexpr int trustworthy_samples = 5;

std::string list_classes(const TrainingSet& set, const std::vector<int>& kinds) {
  constexpr std::size_t most_named = 5;
  std::string list;
  for (std::size_t i = 0; i < std::min(kinds.size(), most_named); ++i) {
    list += (i == 0 ? "\"" : ", \"") + set.labels[kinds[i]] + "\"";
  }
  return kinds.size() > most_named ? list + " and " + std::to_string(kinds.size() - most_named) + " more" : list;
}

void warn(Report& report, const TrainingSet& set) {
  if (set.is_regression()) {
    if (report.validated > 0) return;
    report.warnings.emplace_back(
        "There is too little to validate on: the samples are all one burst, or near-identical.");
    return;
  }
  std::vector<int> unchecked, thin;
  for (int kind = 0; kind < set.kinds; ++kind) {
    const int count = report.confusion.total(kind);
    if (count < trustworthy_samples) (count == 0 ? unchecked : thin).push_back(kind);
  }
  if (!unchecked.empty()) {
    report.warnings.push_back("There is too little to validate " + list_classes(set, unchecked) +
                              ": one burst, or near-identical pictures. Record again from another position.");
  }
  if (!thin.empty()) {
    report.warnings.push_back("Fewer than " + std::to_string(trustworthy_samples) + " samples were validated for " +
                              list_classes(set, thin) + ", so the accuracy is rough. Add more.");
  }
}

}  // namespace

// The figures come from the linear classifier's held-out scores. The NS layer was fitted to those very scores and their
// labels, so passing them through it would flatter the result.
Report make_report(const TrainingSet& set, const Examples& held_out, const Matrix& scores) {
  Report report{.samples = static_cast<int>(count_samples(set.examples)),
                .confusion = Confusion(static_cast<int>(set.labels.size()))};
  Affine head{Matrix::Identity(set.kinds, set.kinds), Vector::Zero(set.kinds)};
  if (set.is_regression()) {
    head = {head.weights.topRows(1) / value_spread, Vector::Constant(1, 0.5F)};
  } else {
    calibrate(head, scores, set, held_out, Shifts::none);
  }
  const Matrix outputs = head.apply(scores), shares = probabilities(outputs);
  double errors = 0;
  for (int i = 0; i < held_out.size(); ++i) {
    const Example& example = held_out[i];
    if (example.copy > 0 || !example.placement.independent) continue;
    ++report.validated;
    if (set.is_regression()) {
      errors += std::abs(regressed_value(set.regressor, outputs(0, i)) - example.value);
      report.mean_absolute_error = errors / report.validated;
      continue;
    }
    int predicted = 0;
    const float confidence = shares.col(i).maxCoeff(&predicted);
    report.confusion.add(example.kind, predicted);
    if (predicted != example.kind) report.mistakes.push_back({example.sample, example.kind, predicted, confidence});
  }
  std::ranges::stable_sort(report.mistakes, std::greater(), &Report::Mistake::confidence);
  warn(report, set);
  return report;
}

}  // namespace midfea
