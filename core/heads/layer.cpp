#include "core/heads/layer.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/error.hpp"

namespace midfea {

bool all_modest(std::span<const float> values) {
  return std::ranges::all_of(values, [](float value) { return std::abs(value) <= 1e6F; });
}

Layer::Layer(const format::LayerSpec* spec, int inputs) : inputs_(inputs) {
  check_model(spec != nullptr && !spec->biases.empty() && spec->steps.size() == spec->biases.size() &&
                  spec->values.size() == std::uint64_t{spec->biases.size()} * inputs && all_modest(spec->steps) &&
                  all_modest(spec->biases),
              "layer of weights");
  biases_ = spec->biases;
  weights_.resize(spec->values.size());
  for (int output = 0; output < outputs(); ++output) {
    for (int input = 0; input < inputs; ++input) {
      weights_[input * outputs() + output] =
          spec->steps[output] * static_cast<float>(spec->values[output * inputs + input]);
    }
  }
}

void Layer::apply(std::span<const float> input, std::vector<float>& output) const {
  output = biases_;
  // Column by column, so that the sums vectorise and still add up in the same order on every target.
  for (int i = 0; i < inputs_; ++i) {
    const auto weights = column(i);
    std::transform(weights.begin(), weights.end(), output.begin(), output.begin(),
                   [value = input[i]](float weight, float sum) { return sum + weight * value; });
  }
}

std::vector<float> Layer::apply_backwards(std::span<const float> gradient) const {
  std::vector<float> result(inputs_);
  for (int i = 0; i < inputs_; ++i)
    result[i] = std::inner_product(gradient.begin(), gradient.end(), column(i).begin(), 0.0F);
  return result;
}

}  // namespace midfea
