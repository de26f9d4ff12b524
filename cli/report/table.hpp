#pragma once

#include <string>
#include <vector>

namespace midfea::cli {

// The first row is the header. Cells are plain text.
struct Table {
  std::vector<std::vector<std::string>> rows;
  std::size_t text_columns = 1;  // these come first; the rest hold numbers, and line up on the right
};

std::string table_text(const Table& table);

}  // namespace midfea::cli
