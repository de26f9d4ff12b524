#pragma once

#include <span>
#include <vector>

#include "core/format/model_generated.h"

namespace midfea {

// Kong et al.'s random projection, in structured form: random signs, a Walsh-Hadamard transform, and a random choice of
// its outputs. It keeps distances as a Gaussian matrix does, but the model stores only the seed.
class RandomProjection {
 public:
  RandomProjection(const format::RandomProjectionSpec& spec, int inputs);

  int size() const { return static_cast<int>(picks_.size()); }
  // The length of the `work` arrays below.
  int work_size() const { return static_cast<int>(signs_.size()); }

  // `work` starts as the input, padded with zeros, and is overwritten.
  void apply(float* work, float* result) const;
  // The transpose: `work` ends as the input's share of `result`.
  void apply_backwards(const float* result, float* work) const;

 private:
  std::vector<float> signs_;
  std::vector<int> picks_;
};

}  // namespace midfea
