#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/data/dataset.hpp"
#include "core/model/confusion.hpp"

namespace midfea::cli {

// A model's answer for an item whose true answer is known.
struct Outcome {
  const Item* item = nullptr;
  int truth = 0;  // both are indices into the evaluation's labels; 0 for a regressor
  int predicted = 0;
  float confidence = 0;
  double value = 0;
  bool unknown = false;

  double error() const { return value - item->value.value_or(0); }
};

struct Evaluation {
  std::vector<std::string> labels;      // empty for a regressor
  std::vector<std::string> new_labels;  // classes that the model lacks; their indices follow those of `labels`
  std::vector<Outcome> outcomes;
  std::size_t skipped = 0;

  bool is_regression() const { return labels.empty(); }
};

struct ClassScore {
  std::string label;
  std::size_t samples = 0;
  std::optional<double> accuracy;
  std::optional<double> unknown_rate;
};

struct Figure {
  const char* key;  // in JSON
  const char* name;
  double value = 0;
  bool is_fraction = true;
  std::optional<double> spread;  // the standard deviation over splits, where there are several
};

std::vector<Figure> accuracies(const Confusion& confusion);
Figure mean_absolute_error(double value);

// Samples of new classes count in `new_classes` alone.
struct Scores {
  std::size_t samples = 0;
  std::vector<Figure> figures;
  std::vector<ClassScore> classes;
  std::vector<ClassScore> new_classes;
  Confusion confusion;
};

// Throws if there is nothing to score.
Scores score(const Evaluation& evaluation);

}  // namespace midfea::cli
