#pragma once

#include <span>
#include <vector>

#include "core/format/model_generated.h"
#include "core/train/samples/similarities.hpp"

namespace midfea {

// The space that the linear classifier works in: blocks weighted, the mean removed, a mean squared length of 1, and one
// constant feature for the bias. Rows stay 8-bit; only directions in this space are floats.
class FeatureSpace {
 public:
  // Weighted sums of the rows as they are, before centring.
  struct Directions {
    Matrix sums;    // features × directions
    Vector totals;  // of each direction's coefficients
  };

  FeatureSpace(std::span<const Block> blocks, Vector weights, std::span<const Row> rows, const Host& host);

  std::span<const Block> blocks() const { return blocks_; }
  const Vector& weights() const { return weights_; }
  // Each row's dot product with the mean row.
  Vector likenesses(std::span<const Row> rows) const;
  // Turns Similarities::gram() into this space's.
  void centre(Matrix& gram, const Vector& likenesses) const;

  Directions no_directions(int count) const;
  // Adds the rows times `coefficients`, which is rows × directions.
  void add(Directions& directions, std::span<const Row> rows, const MatrixRef& coefficients) const;

  // These two append rows to a basis: dot products in this space, and ones from another origin under other block
  // weights.
  void quantise(const Directions& directions, format::BasisSpec& basis) const;
  void quantise_from(const MatrixRef& sums, const Vector& origin, const Vector& weights,
                     format::BasisSpec& basis) const;

 private:
  void quantise_row(const Vector& direction, const Vector& weights, float bias, int row,
                    format::BasisSpec& basis) const;
  int grow(format::BasisSpec& basis, int rows) const;

  std::vector<Block> blocks_;
  Vector weights_;
  const Host& host_;
  Vector mean_;
  Vector weighted_mean_;
  float mean_square_ = 0;
  float scale_ = 1;
};

// Projects rows with a basis, on all threads: rank × rows.
Matrix project_rows(const format::BasisSpec& basis, std::span<const Block> blocks, std::span<const Row> rows,
                    const Host& host);

// Rounds weights · input + biases to 8-bit rows.
std::unique_ptr<format::LayerSpec> quantise_layer(const Matrix& weights, const Vector& biases);

}  // namespace midfea
