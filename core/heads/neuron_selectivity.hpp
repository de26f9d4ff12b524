#pragma once

#include "core/heads/layer.hpp"

namespace midfea {

// Kong et al., section IV. core/train/head/neuron_selectivity.hpp learns it.
class NeuronSelectivity {
 public:
  NeuronSelectivity(const format::NeuronSelectivitySpec& spec, int inputs);

  int neurons() const { return encoder_.outputs(); }

  // Equation (1): h = sigmoid(W x + b). This is all that inference runs.
  void encode(std::span<const float> input, std::vector<float>& activations) const;
  std::vector<float> encode_backwards(std::span<const float> activations, std::vector<float> gradient) const;
  // Equation (2): a neuron's column of D.
  std::span<const float> pattern(int neuron) const { return decoder_.column(neuron); }

 private:
  Layer encoder_;
  Layer decoder_;
};

}  // namespace midfea
