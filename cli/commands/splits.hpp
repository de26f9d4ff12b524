#pragma once

#include <cstddef>
#include <vector>

#include "cli/data/dataset.hpp"
#include "core/math/random.hpp"

// Ways to divide a data set. None puts a burst on both sides.
namespace midfea::cli {

// Indices into the items, ascending.
struct Split {
  std::vector<std::size_t> training;
  std::vector<std::size_t> testing;
};

// Throws TOO_LARGE beyond the limit.
void check_fold_count(std::size_t folds);

// Each class is spread evenly over the folds.
std::vector<Split> split_into_folds(const Dataset& data, std::size_t folds, Random& random);
// Leaves each group out in turn, or deals the groups into `folds` folds if that is not 0.
std::vector<Split> split_by_group(const Dataset& data, std::size_t folds, Random& random);
// Tests on the rest of each class, or on up to `testing` of them if that is not 0.
Split split_per_class(const Dataset& data, std::size_t training, std::size_t testing, Random& random);

}  // namespace midfea::cli
