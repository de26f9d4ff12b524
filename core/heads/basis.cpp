#include "core/heads/basis.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/heads/layer.hpp"
#include "core/math/dot_products.hpp"

namespace midfea {

Basis::Basis(const format::BasisSpec* spec, std::span<const Block> blocks)
    : spec_(spec), blocks_(blocks.begin(), blocks.end()) {
  const std::uint64_t length = padded_length(blocks);
  check_model(spec != nullptr && spec->values.size() == spec->biases.size() * length &&
                  spec->steps.size() == std::uint64_t{spec->biases.size()} * blocks.size() && spec->scores >= 1 &&
                  spec->scores <= spec->biases.size() && all_modest(spec->steps) && all_modest(spec->biases),
              "projection");
  for (std::size_t row = 0; row < spec->biases.size(); ++row) {
    rows_.push_back(&spec->values[row * length]);
    for (const Block& block : blocks)
      centres_.push_back(zero_product(rows_.back() + block.offset, block.padded_size()));
  }
}

void Basis::project(std::span<const Features* const> features, float* result,
                    std::vector<std::int32_t>& scratch) const {
  constexpr std::size_t batch = 8;
  const std::size_t rank = rows_.size(), blocks = blocks_.size();
  scratch.resize(batch * rank);
  while (!features.empty()) {
    const std::size_t count = std::min(batch, features.size());
    const std::uint8_t* levels[batch];
    for (std::size_t i = 0; i < count; ++i) {
      levels[i] = features[i]->levels.data();
      std::ranges::copy(spec_->biases, result + i * rank);
    }
    for (std::size_t b = 0; b < blocks; ++b) {
      dot_products({levels, count}, rows_, blocks_[b].offset, blocks_[b].padded_size(), scratch.data());
      for (std::size_t i = 0; i < count * rank; ++i) {
        const std::size_t entry = i % rank * blocks + b;
        result[i] += centred(scratch[i], centres_[entry]) * features[i / rank]->scales[b] * spec_->steps[entry];
      }
    }
    features = features.subspan(count);
    result += count * rank;
  }
}

std::vector<float> Basis::mix(std::span<const float> shares) const {
  std::vector<float> weights(padded_length(blocks_));
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    for (std::size_t b = 0; b < blocks_.size() && shares[row] != 0; ++b) {
      const float step = shares[row] * spec_->steps[row * blocks_.size() + b];
      const int first = blocks_[b].offset;
      std::transform(rows_[row] + first, rows_[row] + first + blocks_[b].size, &weights[first], &weights[first],
                     [step](std::int8_t value, float sum) { return sum + step * static_cast<float>(value); });
    }
  }
  return weights;
}

}  // namespace midfea
