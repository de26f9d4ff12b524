#pragma once

#include <string>
#include <vector>

#include "cli/report/evaluation.hpp"

namespace midfea::cli {

struct CrossValidation {
  std::vector<std::vector<Figure>> splits;
  bool dictionary_saw_held_out_pictures = false;
};

// One line of JSON. docs/cli.md lists its keys.
std::string scores_json(const Evaluation& evaluation, const Scores& scores, const CrossValidation* folds = nullptr);

}  // namespace midfea::cli
