#include "cli/data/csv.hpp"

#include <algorithm>
#include <cmath>

#include "cli/report/html.hpp"
#include "cli/system/text.hpp"
#include "tests/fuzz/target.hpp"

using namespace midfea::cli;

void fuzz(std::span<const std::uint8_t> input) {
  const Csv table("labels.csv", as_text(input), {"path"});
  std::vector<std::string> header(table.header().size(), "other");
  header[0] = "path";
  std::string written = csv_line(header);
  std::vector<Csv::Row> rows = table.rows();
  // A cell of several lines may hold a wider table with another separator, which the reader would take instead.
  const auto may_hold_a_header = [](const std::string& cell) {
    return cell.find_first_of("\r\n") != std::string::npos && folded(cell).find("path") != std::string::npos;
  };
  std::erase_if(rows, [&](const Csv::Row& row) {
    return row.cells == header || std::ranges::any_of(row.cells, may_hold_a_header);
  });
  for (const Csv::Row& row : rows) {
    written += csv_line(row.cells);
    require(escape_html(row.cells[0]).find_first_of("<>\"") == std::string::npos, "a cell stays text in a page");
  }
  const Csv again("again.csv", written, {"path"});
  require(std::ranges::equal(again.rows(), rows, {}, &Csv::Row::cells, &Csv::Row::cells), "what is written reads back");
  for (const double number : table.numbers("age")) require(std::isfinite(number), "numbers are finite");
}
