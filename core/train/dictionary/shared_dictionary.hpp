#pragma once

#include "core/format/model_generated.h"

// What was learned once and is built into the trainer. models/README.md says how each was made.
namespace midfea {

// The compact recipe's streams, so that features can be extracted while samples are still arriving.
std::vector<format::StreamSpec> shared_streams();

// The general network.
format::StreamSpec network_stream();

}  // namespace midfea
