#pragma once

#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/base/host.hpp"
#include "core/base/task.hpp"
#include "core/features/features.hpp"
#include "core/train/solvers/algebra.hpp"

namespace midfea {

using Row = std::shared_ptr<const Features>;

// The Gram matrix of each block of features. It grows as rows arrive, so that training need not wait for it.
class Similarities {
 public:
  explicit Similarities(std::span<const Block> blocks) : blocks_(blocks.begin(), blocks.end()) {}

  // Forgets all other rows and learns the new ones. With `in_full` off, a last few may wait for company, because one
  // pass over the old rows serves many new ones.
  Task<> cover(std::vector<Row> rows, bool in_full, const Host& host);
  // The weighted sum of the blocks' matrices, for rows that are covered.
  Matrix gram(std::span<const Row> rows, const Vector& weights) const;

 private:
  void keep_only(std::span<const Row> rows);
  void append(std::span<const Row> fresh, const Host& host);

  std::vector<Block> blocks_;
  std::vector<Row> rows_;
  std::unordered_map<const Features*, int> positions_;
  std::vector<Matrix> lower_;  // for each row: blocks × the rows up to and including it
};

}  // namespace midfea
