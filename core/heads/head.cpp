#include "core/heads/head.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/error.hpp"
#include "core/heads/novelty.hpp"

namespace midfea {
namespace {

std::optional<Basis> own_basis(const format::NeuronSelectivitySpec* spec, std::span<const Block> blocks) {
  if (spec == nullptr || !spec->basis) return std::nullopt;
  check_model(spec->block_count >= 1 && spec->first_block + spec->block_count <= blocks.size() &&
                  spec->votes.size() == spec->classes.size() && all_modest(spec->votes),
              "NS layer");
  return Basis(spec->basis.get(), on_their_own(blocks.subspan(spec->first_block, spec->block_count)));
}

}  // namespace

double regressed_value(const format::RegressorSpec& regressor, float output) {
  const double share = regressor.squared ? std::max(output, 0.0F) * static_cast<double>(output) : output;
  return regressor.low + (regressor.high - regressor.low) * share;
}

void softmax(std::span<float> values) {
  const float largest = std::ranges::max(values);
  float sum = 0;
  for (float& value : values) sum += value = std::exp(value - largest);
  for (float& value : values) value /= sum;
}

Head::Head(const format::ModelSpec& spec, std::span<const Block> blocks)
    : regressor_(spec.head.AsRegressor()),
      novelty_(spec.novelty.get()),
      neuron_spec_(spec.neurons.get()),
      blocks_(blocks.begin(), blocks.end()),
      basis_(spec.basis.get(), blocks),
      neuron_basis_(own_basis(neuron_spec_, blocks)),
      neurons_(spec.neurons
                   ? std::optional(NeuronSelectivity(*spec.neurons, neuron_basis_ ? neuron_basis_->rank() : inputs()))
                   : std::nullopt),
      linear_(spec.linear.get(), neurons_ && !neuron_basis_ ? neurons_->neurons() : inputs()) {
  check_model(novelty_ != nullptr && basis_.rank() > basis_.scores() && is_sound(*novelty_),
              "test for unknown pictures");
  const auto has_a_score = [&](int kind) { return regressor_ != nullptr || kind < basis_.scores(); };
  check_model(!spec.neurons || std::ranges::all_of(spec.neurons->classes, has_a_score), "NS layer");
  if (regressor_ != nullptr) {
    check_model(linear_.outputs() == 1 && std::abs(regressor_->low) <= 1e100 && std::abs(regressor_->high) <= 1e100,
                "regressor");
  } else {
    const auto* classifier = spec.head.AsClassifier();
    check_model(
        classifier != nullptr && classifier->labels.size() == linear_.outputs() && linear_.outputs() == basis_.scores(),
        "list of labels");
  }
}

void Head::predict(const Features& features, HeadScratch& scratch, Prediction& prediction) const {
  scratch.projected.resize(basis_.rank());
  basis_.project(std::array{&features}, scratch.projected.data(), scratch.products);
  prediction.novelty = Familiarity::of(scratch.projected, basis_.scores()).novelty(*novelty_);

  std::span<const float> input = std::span(scratch.projected).subspan(first_input(), inputs());
  prediction.neurons.clear();
  if (neurons_ && !neuron_basis_) {
    neurons_->encode(input, prediction.neurons);
    input = prediction.neurons;
  }
  linear_.apply(input, prediction.scores);
  if (neurons_ && neuron_basis_) {
    copy_blocks(features, blocks_, neuron_spec_->first_block, neuron_spec_->block_count, scratch.part);
    scratch.projected.resize(neuron_basis_->rank());
    neuron_basis_->project(std::array<const Features*, 1>{&scratch.part}, scratch.projected.data(), scratch.products);
    neurons_->encode(scratch.projected, prediction.neurons);
    for (int n = 0; n < neurons(); ++n)
      prediction.scores[output_of(n)] += neuron_spec_->votes[n] * prediction.neurons[n];
  }
  prediction.label = static_cast<int>(std::ranges::max_element(prediction.scores) - prediction.scores.begin());
  prediction.value = regressor_ != nullptr ? regressed_value(*regressor_, prediction.scores[0]) : 0;
  softmax(prediction.scores);
  if (regressor_ != nullptr) prediction.scores.clear();
}

std::vector<float> Head::mix_inputs(std::span<const float> shares) const {
  std::vector<float> rows(basis_.rank());
  std::ranges::copy(shares, rows.begin() + first_input());
  return basis_.mix(rows);
}

std::vector<float> Head::mix_neuron_inputs(std::span<const float> shares) const {
  if (!neuron_basis_) return mix_inputs(shares);
  std::vector<float> weights(padded_length(blocks_));
  std::ranges::copy(neuron_basis_->mix(shares), weights.begin() + blocks_[neuron_spec_->first_block].offset);
  return weights;
}

std::vector<float> Head::class_weights(const Prediction& prediction, int label) const {
  const int outputs = linear_.outputs();
  std::vector<float> gradient(outputs, outputs > 1 ? -1.0F / static_cast<float>(outputs - 1) : 0);
  gradient[label] = 1;
  const std::vector<float> at_inputs = linear_.apply_backwards(gradient);
  if (!neurons_) return mix_inputs(at_inputs);
  if (!neuron_basis_) return mix_inputs(neurons_->encode_backwards(prediction.neurons, at_inputs));

  std::vector<float> at_neurons = neuron_spec_->votes;
  for (int n = 0; n < neurons(); ++n) at_neurons[n] *= gradient[output_of(n)];
  std::vector<float> weights = mix_neuron_inputs(neurons_->encode_backwards(prediction.neurons, at_neurons));
  std::ranges::transform(weights, mix_inputs(at_inputs), weights.begin(), std::plus());
  return weights;
}

std::vector<float> Head::neuron_weights(int neuron) const {
  if (!neurons_ || neuron < 0 || neuron >= neurons()) {
    throw Error(ErrorCode::bad_setting, "There is no neuron " + std::to_string(neuron) + ": the model has " +
                                            std::to_string(neurons()) + ", counted from 0.");
  }
  return mix_neuron_inputs(neurons_->pattern(neuron));
}

}  // namespace midfea
