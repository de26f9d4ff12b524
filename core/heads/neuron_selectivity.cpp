#include "core/heads/neuron_selectivity.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"

namespace midfea {

NeuronSelectivity::NeuronSelectivity(const format::NeuronSelectivitySpec& spec, int inputs)
    : encoder_(spec.encoder.get(), inputs), decoder_(spec.decoder.get(), encoder_.outputs()) {
  check_model(decoder_.outputs() == inputs && spec.classes.size() == neurons(), "NS layer");
}

void NeuronSelectivity::encode(std::span<const float> input, std::vector<float>& activations) const {
  encoder_.apply(input, activations);
  for (float& value : activations) value = 1 / (1 + std::exp(std::min(-value, 60.0F)));
}

std::vector<float> NeuronSelectivity::encode_backwards(std::span<const float> activations,
                                                       std::vector<float> gradient) const {
  // The floor keeps a saturated neuron from hiding what saturated it.
  for (int i = 0; i < neurons(); ++i) gradient[i] *= activations[i] * std::max(1 - activations[i], 0.1F);
  return encoder_.apply_backwards(gradient);
}

}  // namespace midfea
