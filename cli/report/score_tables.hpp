#pragma once

#include <span>
#include <string>

#include "cli/report/evaluation.hpp"
#include "cli/report/table.hpp"

namespace midfea::cli {

Table figure_table(const Scores& scores);
Table class_table(const Scores& scores);
// True classes down, predicted classes across.
Table confusion_matrix(std::span<const std::string> labels, const Confusion& confusion);
// In place of a matrix too large to read.
Table commonest_confusions(std::span<const std::string> labels, const Confusion& confusion);

// For a terminal: the classes, the confusions and, last, the overall figures.
std::string scores_text(std::span<const std::string> labels, const Scores& scores);

}  // namespace midfea::cli
