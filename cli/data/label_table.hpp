#pragma once

#include "cli/data/dataset.hpp"

namespace midfea::cli {

// A CSV that lists pictures.
Dataset load_label_table(const fs::path& path, const DataRequest& request);

// X.npy, with its rows described by X.csv.
Dataset load_feature_matrix(const fs::path& path, const DataRequest& request);

// X.csv for X.npy, checked to have as many rows.
std::shared_ptr<const Csv> load_row_table(const NpyMatrix& matrix, const std::vector<std::string>& required);
fs::path row_table_path(fs::path matrix);

}  // namespace midfea::cli
