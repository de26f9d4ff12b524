#include "core/features/network/rice_code.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/base/error.hpp"

namespace midfea {
namespace {

constexpr const char* coded_part = "network's list of weights";

// Returns the bit after the last, or one past `end` if the code ran out. `code` has a word to spare after `end`.
[[gnu::noinline]] std::size_t decode_some(const std::uint8_t* code, std::size_t bit, std::size_t end, int low_bits,
                                          std::span<std::int8_t> weights) {
  constexpr int most_zeros = 48;  // with the one and the low bits, these fit the 57 bits that a load is sure to give
  std::uint64_t all = 0;
  for (std::int8_t& weight : weights) {
    std::uint64_t high = 0, word = 0;
    int zeros = most_zeros;
    while (zeros == most_zeros) {
      if (bit >= end) return end + 1;
      std::memcpy(&word, code + bit / 8, sizeof(word));
      word >>= bit % 8;
      zeros = std::countr_zero(word | std::uint64_t{1} << most_zeros);
      high += zeros;
      bit += zeros;
    }
    const std::uint64_t number = high << low_bits | (word >> (zeros + 1) & ((1U << low_bits) - 1));
    bit += 1 + low_bits;
    all |= number;
    weight = static_cast<std::int8_t>(number >> 1 ^ -(number & 1));
  }
  return all > UINT8_MAX ? end + 1 : bit;
}

}  // namespace

std::vector<std::int8_t> decode_rice(std::span<const std::uint8_t> code, int low_bits, std::size_t count) {
  check_model(low_bits < 8 && count <= 8 * code.size(), coded_part);
  std::vector<std::uint8_t> padded(code.size() + sizeof(std::uint64_t));
  std::ranges::copy(code, padded.begin());
  std::vector<std::int8_t> weights(count);
  const std::size_t end = 8 * code.size(), piece = 2048;
  std::size_t bit = 0;
  for (std::size_t first = 0; first < count; first += piece) {
    bit = decode_some(padded.data(), bit, end, low_bits, {&weights[first], std::min(piece, count - first)});
  }
  check_model(bit <= end, coded_part);
  return weights;
}

}  // namespace midfea
