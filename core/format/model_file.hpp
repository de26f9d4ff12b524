#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/format/model_generated.h"

namespace midfea {

// The bytes of a model or a detector. docs/model-format.md describes them.
std::vector<std::uint8_t> encode_model(const format::ModelSpec& spec);

// Puts the header before a FlatBuffer.
std::vector<std::uint8_t> seal_payload(std::span<const std::uint8_t> payload);

// Checks the version, the length, the checksum and the structure. Each stage then checks its own values.
format::ModelSpec decode_model(std::span<const std::uint8_t> file);

}  // namespace midfea
