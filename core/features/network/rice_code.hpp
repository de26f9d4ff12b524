#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace midfea {

// Reads weights in the code that core/format/network.fbs describes. Web servers do not compress a file of a type that
// they do not know, so the model does it itself. Throws BAD_MODEL unless `code` holds `count` weights that fit a byte.
std::vector<std::int8_t> decode_rice(std::span<const std::uint8_t> code, int low_bits, std::size_t count);

}  // namespace midfea
