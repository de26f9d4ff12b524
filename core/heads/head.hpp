#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/heads/basis.hpp"
#include "core/heads/neuron_selectivity.hpp"
#include "core/heads/prediction.hpp"

namespace midfea {

struct HeadScratch {
  std::vector<std::int32_t> products;
  std::vector<float> projected;
  Features part;
};

// From features to a prediction: the basis and the linear layer, with the NS layer if there is one. That has a basis of
// its own and adds its votes to the linear answer or, in models of format 1, lies between the two.
class Head {
 public:
  // `spec` must outlive this object.
  Head(const format::ModelSpec& spec, std::span<const Block> blocks);

  int neurons() const { return neurons_ ? neurons_->neurons() : 0; }

  void predict(const Features& features, HeadScratch& scratch, Prediction& prediction) const;

  // How each feature moves one class against the others, or a regressor's value, near this prediction.
  std::vector<float> class_weights(const Prediction& prediction, int label) const;
  // A neuron's pattern from the decoder, as a weight for each feature.
  std::vector<float> neuron_weights(int neuron) const;

 private:
  int first_input() const { return basis_.rank() > basis_.scores() + 1 ? basis_.scores() + 1 : 0; }
  int inputs() const { return first_input() > 0 ? basis_.rank() - first_input() : basis_.scores(); }
  std::vector<float> mix_inputs(std::span<const float> shares) const;
  std::vector<float> mix_neuron_inputs(std::span<const float> shares) const;
  int output_of(int neuron) const { return regressor_ != nullptr ? 0 : neuron_spec_->classes[neuron]; }

  const format::RegressorSpec* regressor_;
  const format::NoveltySpec* novelty_;
  const format::NeuronSelectivitySpec* neuron_spec_;
  std::vector<Block> blocks_;
  Basis basis_;
  std::optional<Basis> neuron_basis_;
  std::optional<NeuronSelectivity> neurons_;
  Layer linear_;
};

// The answer for an output of a regressor's linear layer.
double regressed_value(const format::RegressorSpec& regressor, float output);

// Turns logits into probabilities.
void softmax(std::span<float> values);

}  // namespace midfea
