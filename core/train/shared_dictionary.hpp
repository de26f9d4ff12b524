#pragma once

#include "core/format/model_generated.h"

namespace midfea {

// The default recipe's streams, learned once from varied photos: models/dictionary.midfea, built into the library.
std::vector<format::StreamSpec> shared_streams();

}  // namespace midfea
