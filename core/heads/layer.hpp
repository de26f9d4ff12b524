#pragma once

#include <span>
#include <vector>

#include "core/format/model_generated.h"

namespace midfea {

// weights · input + biases, from 8-bit weights.
class Layer {
 public:
  // `spec` comes from a file and may be null.
  Layer(const format::LayerSpec* spec, int inputs);

  int inputs() const { return inputs_; }
  int outputs() const { return static_cast<int>(biases_.size()); }
  // What one input adds to each output.
  std::span<const float> column(int input) const { return std::span(weights_).subspan(input * outputs(), outputs()); }

  void apply(std::span<const float> input, std::vector<float>& output) const;
  // From a gradient at the outputs to one at the inputs.
  std::vector<float> apply_backwards(std::span<const float> gradient) const;

 private:
  int inputs_;
  std::vector<float> weights_, biases_;
};

// Whether numbers from a file are small enough that no sum of their products overflows. NaN is not.
bool all_modest(std::span<const float> values);

}  // namespace midfea
