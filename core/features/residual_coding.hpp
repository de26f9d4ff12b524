#pragma once

#include <cstdint>
#include <span>

#include "core/features/stage.hpp"

// VLAD: a cell's features say how its descriptors differ from their words.
namespace midfea {

// Turns each word's sum of descriptors into a sum of residuals.
void subtract_words(const std::int32_t* counts, std::span<const std::int32_t> words, int channels, std::int32_t* sums);

// Takes signed square roots, then evens out the words, so that a repeated texture cannot drown the rest, and gives
// every cell the same length.
void normalise_residuals(const std::int32_t* residuals, int words, int channels, std::uint8_t* levels,
                         StageScratch& scratch);

}  // namespace midfea
