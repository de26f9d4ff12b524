#pragma once

#include <vector>

#include "core/features/stage_view.hpp"
#include "core/format/model_generated.h"
#include "core/image/image.hpp"

namespace midfea::convnet {

// For each stage that kept its dictionary: the sparse codes of its input, and what the dictionary rebuilds from them.
std::vector<StageView> view_sparse_coding(const format::ConvNetworkSpec& network, const Image& framed);

}  // namespace midfea::convnet
