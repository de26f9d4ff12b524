#include "core/train/head/validation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

#include "core/heads/head.hpp"

namespace midfea {
namespace {

constexpr int trustworthy_samples = 5;
constexpr std::size_t most_misses = 20;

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

void explain_choices(Report& report, const TrainingSet& set, const std::vector<bool>& handed) {
  std::vector<int> kinds;
  for (int kind = 0; kind < handed.size(); ++kind) {
    if (handed[kind]) kinds.push_back(kind);
  }
  if (!kinds.empty() && !set.is_regression()) {
    report.warnings.push_back("Left and right are what tell " + list_classes(set, kinds) +
                              " apart, so these do not include their mirror images. Mirror the camera in use as it "
                              "was in training.");
  }
  if (set.outliers.empty()) return;
  std::array<char, 32> value{};
  std::snprintf(value.data(), value.size(), "%.10g", set.outliers[0].value);
  const std::size_t more = set.outliers.size() - 1;
  report.warnings.push_back(std::string("Left out for lying far from every other target: ") + value.data() +
                            (more > 0 ? " and " + std::to_string(more) + " more" : "") +
                            ". Correct it if it is a slip, or add samples in between.");
}

}  // namespace

Report make_report(const TrainingSet& set, const Examples& held_out, const Matrix& outputs,
                   const std::vector<bool>& handed) {
  Report report{.samples = static_cast<int>(count_samples(set.examples)),
                .confusion = Confusion(static_cast<int>(set.labels.size()))};
  const Matrix shares = probabilities(outputs);
  const auto error_of = [](const Report::Miss& miss) { return std::abs(miss.predicted - miss.truth); };
  double errors = 0;
  for (int i = 0; i < held_out.size(); ++i) {
    const Example& example = held_out[i];
    if (!example.placement.independent) continue;
    ++report.validated;
    if (set.is_regression()) {
      report.worst.push_back({example.sample, example.value, regressed_value(set.regressor, outputs(0, i))});
      errors += error_of(report.worst.back());
      report.mean_absolute_error = errors / report.validated;
      continue;
    }
    int predicted = 0;
    const float confidence = shares.col(i).maxCoeff(&predicted);
    report.confusion.add(example.kind, predicted);
    if (predicted != example.kind) report.mistakes.push_back({example.sample, example.kind, predicted, confidence});
  }
  std::ranges::stable_sort(report.mistakes, std::greater(), &Report::Mistake::confidence);
  std::ranges::stable_sort(report.worst, std::greater(), error_of);
  report.worst.resize(std::min(report.worst.size(), most_misses));
  report.scope = set.has_bursts
                     ? "Each burst was held out whole. This says nothing of a person, room or day unless the bursts "
                       "differ in that way."
                     : "No bursts were marked. If the pictures come from one sitting, this says nothing of another "
                       "person, room or day.";
  warn(report, set);
  explain_choices(report, set, handed);
  return report;
}

}  // namespace midfea
