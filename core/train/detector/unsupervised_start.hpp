#pragma once

#include <cstdint>
#include <vector>

#include "core/base/task.hpp"
#include "core/train/convnet/network.hpp"

namespace midfea {

// Readies each stage in turn for supervised training, on unlabelled windows. With `learn`, its filters come from
// convolutional sparse coding of the stage before; without, they stay random. Either way they are then scaled so that
// the stage's outputs have a standard size.
Task<> start_stages(convnet::Network& network, std::vector<convnet::Tensor> inputs, bool learn, std::uint64_t seed);

}  // namespace midfea
