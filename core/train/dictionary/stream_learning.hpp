#pragma once

#include <span>

#include "core/base/host.hpp"
#include "core/base/task.hpp"
#include "core/image/image.hpp"
#include "core/train/recipe.hpp"

namespace midfea {

// The bins on a side that the pyramid's cells are made of.
int count_bins(const StreamRecipe& recipe);

// Completes a stream whose front is given, with filters, principal components and words learned from framed pictures.
// No labels are involved.
Task<format::StreamSpec> learn_stream(format::FrontUnion front, const StreamRecipe& recipe,
                                      std::span<const Image> pictures, std::uint64_t seed, const Host& host);

}  // namespace midfea
