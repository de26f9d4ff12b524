#pragma once

#include <cstdint>
#include <span>

namespace midfea {

// Features are stored as levels from 0 to 127, of which this one stands for zero.
inline constexpr int feature_zero = 64;
// Rows of features and weights are padded to a multiple of this, with zeros.
inline constexpr int row_alignment = 64;

// results[f][w] = Σ features[f][i] · weights[w][i], over `length` numbers from `start`, which is a multiple of
// row_alignment. The sums wrap at 32 bits.
void dot_products(std::span<const std::uint8_t* const> features, std::span<const std::int8_t* const> weights, int start,
                  int length, std::int32_t* results);

// The product of weights with features that all stand for zero.
std::int32_t zero_product(const std::int8_t* weights, int length);

float squared_length(const std::uint8_t* levels, int count);

// A product less its zero_product(), which undoes any wrapping.
inline float centred(std::int32_t product, std::int32_t zero) {
  return static_cast<float>(static_cast<std::int32_t>(static_cast<std::uint32_t>(product) - zero));
}

}  // namespace midfea
