#include "core/features/features.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/math/dot_products.hpp"
#include "core/math/maps.hpp"

namespace midfea {

int Block::padded_size() const { return round_up(size, row_alignment); }

int padded_length(std::span<const Block> blocks) {
  return blocks.empty() ? 0 : blocks.back().offset + blocks.back().padded_size();
}

void append_block(std::vector<Block>& blocks, int size, int stream) {
  const int offset = padded_length(blocks);
  if (size < 1 || offset + static_cast<std::size_t>(size) > limits::features) {
    throw Error(ErrorCode::too_large, "A model needs from 1 to " + std::to_string(limits::features) + " features.");
  }
  blocks.push_back({offset, size, stream});
}

void copy_blocks(const Features& features, std::span<const Block> blocks, int first, int count, Features& part) {
  const auto levels = features.levels.begin();
  part.levels.assign(levels + blocks[first].offset, levels + padded_length(blocks.first(first + count)));
  part.scales.assign(features.scales.begin() + first, features.scales.begin() + first + count);
}

std::vector<Block> on_their_own(std::span<const Block> blocks) {
  std::vector<Block> result;
  for (const Block& block : blocks) append_block(result, block.size, block.stream);
  return result;
}

void measure_blocks(std::span<const Block> blocks, Features& features) {
  features.scales.resize(blocks.size());
  for (std::size_t b = 0; b < blocks.size(); ++b) {
    const float squares = squared_length(&features.levels[blocks[b].offset], blocks[b].padded_size());
    features.scales[b] = squares > 0 ? 1 / std::sqrt(squares) : 0;
  }
}

void quantise_levels(std::span<const float> values, std::uint8_t* levels) {
  float largest = 0;
  for (const float value : values) largest = std::max(largest, std::abs(value));
  const double scale = largest > 0 ? 63.0 / largest : 0;
  for (const float value : values) *levels++ = static_cast<std::uint8_t>(feature_zero + std::lrint(value * scale));
}

}  // namespace midfea
