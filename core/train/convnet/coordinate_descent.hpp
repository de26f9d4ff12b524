#pragma once

#include <cstddef>
#include <vector>

#include "core/train/convnet/sparse_coding.hpp"

namespace midfea::convnet {

// ConvCoD, the paper's Algorithm 1: again and again, set the one code value that would change most to its optimum.
class CoordinateDescent {
 public:
  // Whether S fits in half a gigabyte.
  static bool has_room(int maps, int size) { return maps * (2 * size - 1) <= 11'585; }

  // Computes S = Dᵀ * D, K × K × (2s - 1) × (2s - 1) values. Call it again whenever the dictionary changes.
  void set_dictionary(const FilterBank& dictionary);

  // Stops when no value would change by more than `tolerance`, or after `most_steps`. Returns the steps taken.
  std::size_t solve(const CodingProblem& problem, float tolerance, std::size_t most_steps, Tensor& code);

 private:
  void add_similarities(int input);
  void update(int map, int y, int x, float change);

  FilterBank dictionary_;
  int span_ = 0;   // 2s - 1
  int depth_ = 0;  // K, rounded up to whole vectors; the map is the innermost index of the next three
  std::vector<float> similarity_;
  std::vector<float> beta_;
  std::vector<float> code_;
  // The largest change at each position and in each row. A step disturbs only those within a filter's reach.
  Tensor largest_;
  std::vector<float> row_largest_;
  float threshold_ = 0;
};

}  // namespace midfea::convnet
