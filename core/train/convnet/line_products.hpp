#pragma once

#include <vector>

#include "core/math/simd.hpp"

// Matrix products whose rows may overlap in memory, as a convolution's do. Eigen would have to unfold and repack them,
// which takes as long as the product itself.
namespace midfea::convnet {

// Every length below is a multiple of this.
inline constexpr int line_multiple = 3 * simd::lanes;

// The rows of a matrix. The weight between two rows, one of each matrix, lies at the sum of their `weight` offsets.
struct Lines {
  struct Line {
    int start;
    int weight;
  };

  std::vector<Line> lines;
  std::vector<float> values;
};

// Each line of `to` gains the weighted sum of the lines of `from`.
void add_weighted_lines(const float* weights, const Lines& from, int length, Lines& to);

// Each weight gains the dot product of its two lines.
void add_line_products(const Lines& left, const Lines& right, int length, float* weights);

}  // namespace midfea::convnet
