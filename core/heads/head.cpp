#include "core/heads/head.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/error.hpp"
#include "core/heads/novelty.hpp"

namespace midfea {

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
      basis_(spec.basis.get(), blocks),
      neurons_(spec.neurons ? std::optional(NeuronSelectivity(*spec.neurons, inputs())) : std::nullopt),
      linear_(spec.linear.get(), neurons_ ? neurons_->neurons() : inputs()) {
  check_model(novelty_ != nullptr && basis_.rank() > basis_.scores() && is_sound(*novelty_),
              "test for unknown pictures");
  const auto has_a_score = [&](int kind) { return kind < basis_.scores(); };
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
  if (neurons_) {
    neurons_->encode(input, prediction.neurons);
    input = prediction.neurons;
  }
  linear_.apply(input, prediction.scores);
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

std::vector<float> Head::class_weights(const Prediction& prediction, int label) const {
  const int outputs = linear_.outputs();
  std::vector<float> gradient(outputs, outputs > 1 ? -1.0F / static_cast<float>(outputs - 1) : 0);
  gradient[label] = 1;
  gradient = linear_.apply_backwards(gradient);
  if (neurons_) gradient = neurons_->encode_backwards(prediction.neurons, gradient);
  return mix_inputs(gradient);
}

std::vector<float> Head::neuron_weights(int neuron) const {
  if (!neurons_ || neuron < 0 || neuron >= neurons()) {
    throw Error(ErrorCode::bad_setting, "There is no neuron " + std::to_string(neuron) + ": the model has " +
                                            std::to_string(neurons()) + ", counted from 0.");
  }
  return mix_inputs(neurons_->pattern(neuron));
}

}  // namespace midfea
