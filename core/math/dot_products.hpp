#pragma once

#include <cstdint>
#include <span>

namespace midfea {

// Features are stored as levels from 0 to 127, of which this one stands for zero.
inline constexpr int feature_zero = 64;
// Rows of features and weights are padded to a multiple of this, with zeros.
inline constexpr int row_alignment = 64;

// results[f][w] = Σ features[f][i] · weights[w][i], over `length` numbers from `start`, which is a multiple of
// row_alignment. Exact while the true sum fits 32 bits.
void dot_products(std::span<const std::uint8_t* const> features, std::span<const std::int8_t* const> weights, int start,
                  int length, std::int32_t* results);

}  // namespace midfea
