#pragma once

#include "core/train/basis/linear_svm.hpp"

namespace midfea {

// Fills in the model's linear layer, and its NS layer if the recipe has one. The NS layer reads block `summary`, or
// every block. Returns the finished head's outputs for the held-out examples that are in `judged`.
Task<Matrix> train_head(const LinearTask& task, const Discriminants& discriminants, const std::vector<int>& judged,
                        int summary, const Recipe& recipe, format::ModelSpec& model);

}  // namespace midfea
