#pragma once

#include "cli/data/dataset.hpp"

namespace midfea::cli {

// Gives each picture its row of X.npy, which X.csv names by path. Throws if a picture has none.
void join_embedding(Dataset& data, const fs::path& matrix_path);

}  // namespace midfea::cli
