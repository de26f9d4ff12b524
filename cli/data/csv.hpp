#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/system/files.hpp"
#include "core/base/error.hpp"

namespace midfea::cli {

// A table as spreadsheets save it: with any usual separator, and with titles and empty rows left out.
class Csv {
 public:
  struct Row {
    std::size_t line = 0;
    std::vector<std::string> cells;  // trimmed, one for each column
  };

  // The header is the first row that has all the required columns, in any letter case.
  Csv(const fs::path& path, const std::vector<std::string>& required);
  Csv(fs::path path, std::string_view bytes, const std::vector<std::string>& required);

  const fs::path& path() const { return path_; }
  const std::vector<std::string>& header() const { return header_; }
  const std::vector<Row>& rows() const { return rows_; }
  template <typename Predicate>
  void keep_rows(Predicate keep) {
    std::erase_if(rows_, [&](const Row& row) { return !keep(row); });
  }

  std::optional<std::size_t> find_column(std::string_view name) const;
  // These throw for a missing column, and name the line of a cell that is empty or is not a number.
  std::vector<std::string> texts(std::string_view column) const;
  std::vector<double> numbers(std::string_view column) const;

  // Puts the file and the line before a message.
  std::string locate(std::size_t row, const std::string& message) const;
  Error error(std::size_t row, const std::string& message) const { return {ErrorCode::bad_data, locate(row, message)}; }

 private:
  fs::path path_;
  char separator_ = ',';
  std::vector<std::string> header_;
  std::vector<Row> rows_;
};

// One line of CSV. A cell that a spreadsheet would run as a formula gets a leading apostrophe, which Csv removes.
std::string csv_line(const std::vector<std::string>& cells);

}  // namespace midfea::cli
