#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace midfea {

// A run of features that has unit length and one weight: a level of a stream's pyramid, or an outside embedding.
struct Block {
  int offset = 0;  // a multiple of row_alignment
  int size = 0;
  int stream = 0;  // an outside embedding comes after the streams

  int padded_size() const;
};

// A feature's value is (level - feature_zero) × its block's scale.
struct Features {
  std::vector<std::uint8_t> levels;
  std::vector<float> scales;
};

// Lays blocks out one after another.
void append_block(std::vector<Block>& blocks, int size, int stream);
int padded_length(std::span<const Block> blocks);

// Some of the blocks as features of their own, and the layout of those.
void copy_blocks(const Features& features, std::span<const Block> blocks, int first, int count, Features& part);
std::vector<Block> on_their_own(std::span<const Block> blocks);

// Sets each block's scale so that it has unit length, or to 0 if it is all zeros.
void measure_blocks(std::span<const Block> blocks, Features& features);

// Rounds any finite vector to levels, its largest magnitude to 63.
void quantise_levels(std::span<const float> values, std::uint8_t* levels);

}  // namespace midfea
