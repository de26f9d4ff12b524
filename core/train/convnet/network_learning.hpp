#pragma once

#include <cstdint>
#include <span>

#include "core/base/host.hpp"
#include "core/base/task.hpp"
#include "core/train/convnet/options.hpp"

namespace midfea::convnet {

// The paper's whole procedure: each stage in turn by sparse coding, then all of them with labels. The pictures are
// framed alike. Classes count from 0, and a picture with a negative one is used only where no label is needed. It saves
// checkpoints through the host and resumes from them. Throws BAD_SETTING for options that do not go together.
Task<format::ConvNetworkSpec> learn_network(ConvnetOptions options, std::span<const Image> pictures,
                                            std::span<const int> classes, std::uint64_t seed, const Host& host);

}  // namespace midfea::convnet
