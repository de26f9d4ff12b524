#pragma once

#include <string>

#include "cli/report/evaluation.hpp"

namespace midfea::cli {

// An HTML page of the scores, with the worst mistakes and, if the items are pictures, small copies of them.
std::string scores_page(const std::string& title, const Evaluation& evaluation, const Scores& scores,
                        bool has_pictures);

}  // namespace midfea::cli
