#pragma once

#include <span>
#include <vector>

#include "core/features/features.hpp"
#include "core/format/model_generated.h"

namespace midfea {

// The 8-bit projection from tens of thousands of features to a few numbers. It is nearly all of a model's size.
class Basis {
 public:
  // `spec` may be null, and must otherwise outlive this object.
  Basis(const format::BasisSpec* spec, std::span<const Block> blocks);

  int rank() const { return static_cast<int>(rows_.size()); }
  int scores() const { return static_cast<int>(spec_->scores); }

  // Writes rank() numbers for each of the features in turn.
  void project(std::span<const Features* const> features, float* result, std::vector<std::int32_t>& scratch) const;
  // The weight of each feature in a mixture of the rows.
  std::vector<float> mix(std::span<const float> shares) const;

 private:
  const format::BasisSpec* spec_;
  std::vector<Block> blocks_;
  std::vector<const std::int8_t*> rows_;
  std::vector<std::int32_t> centres_;  // by row and block: the dot product with features that are all zero
};

}  // namespace midfea
