#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/data/csv.hpp"
#include "cli/data/npy.hpp"
#include "cli/data/source_file.hpp"
#include "core/layout/layout.hpp"

namespace midfea::cli {

// One picture, or one row of a feature matrix, and what is known about it.
struct Item {
  SourceFile file;  // for a row of a feature matrix, only a name
  std::string label;
  std::optional<double> value;
  std::string burst;  // shared by frames of one recording; may be empty
  std::string group;

  std::shared_ptr<const NpyMatrix> matrix;  // where its features or its outside embedding are, if anywhere
  std::size_t matrix_row = 0;
  std::shared_ptr<const Csv> table;  // the CSV that listed it, if one did
  std::size_t table_row = 0;
};

struct Dataset {
  std::vector<Item> items;
  std::vector<std::string> labels;  // in order; a class may be empty
  bool has_values = false;          // every item then has one, and none has a label
  bool has_pictures = true;
  std::string recipe;  // a project's, or empty
  bool mirror = false;
  std::size_t missing = 0;  // pictures that a CSV or a manifest lists, and that were named and skipped
};

struct DataRequest {
  using Purpose = layout::Purpose;

  Purpose purpose = Purpose::training;
  std::string value_column;  // asks for numbers in place of labels
  std::string group_column;
  std::vector<std::string> known_labels;  // a model's, to tell a class's folder from one that wraps the classes
};

// Throws TOO_LARGE beyond the limit.
void check_count(std::size_t count, std::size_t limit, const std::string& noun);

// Reads and joins any kinds of DATA that docs/cli.md lists. No picture is opened yet.
Dataset load_dataset(const std::vector<fs::path>& paths, const DataRequest& request);

}  // namespace midfea::cli
