#include "cli/data/csv.hpp"

#include <algorithm>

#include "cli/data/numbers.hpp"
#include "cli/limits.hpp"
#include "cli/system/glib_text.hpp"
#include "cli/system/text.hpp"

namespace midfea::cli {
namespace {

constexpr std::string_view separators = ",;\t|";
constexpr int most_title_rows = 100;
constexpr std::size_t longest_column_name = 1024;

Error error_at(const fs::path& path, std::size_t line, const std::string& message) {
  return {ErrorCode::bad_data, path.string() + ", line " + std::to_string(line) + ": " + message};
}

std::string decode_text(const fs::path& path, std::string_view bytes) {
  if (bytes.empty()) return {};
  const bool wide = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
  gsize size = 0;
  char* converted = g_convert(bytes.data(), static_cast<gssize>(bytes.size()), "UTF-8", wide ? "UTF-16" : "UTF-8",
                              nullptr, &size, nullptr);
  const std::string text = converted != nullptr ? take_text(converted) : "";
  if (converted == nullptr || text.size() != size || !is_utf8(text)) {
    throw Error(ErrorCode::bad_data, path.string() + " is not UTF-8 text. Save it again as \"CSV UTF-8\".");
  }
  return text.starts_with("\ufeff") ? text.substr(3) : text;
}

bool looks_like_formula(std::string_view cell) {
  const std::size_t first = cell.find_first_not_of("' \t\r\n");
  return first != std::string_view::npos && std::string_view("=+-@").find(cell[first]) != std::string_view::npos;
}

// RFC 4180, with any line ending, and spaces allowed around a quoted cell.
class RowReader {
 public:
  RowReader(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  // Gives nothing at the end of the text, or at a quote that is never closed.
  std::optional<Csv::Row> next() {
    while (!rest_.empty()) {
      Csv::Row row{.line = line_};
      do {
        too_wide_ = row.cells.size() == limits::table_columns;
        if (too_wide_ || ++cells_ > limits::table_cells || !read_cell(row.cells.emplace_back())) return std::nullopt;
      } while (skip(separator_));
      skip('\r');
      skip('\n');
      ++line_;
      while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
      if (!row.cells.empty()) return row;
    }
    return std::nullopt;
  }

  void check_size(const fs::path& path) const {
    if (too_wide_) {
      throw Error(ErrorCode::too_large,
                  path.string() + " has more than " + counted(limits::table_columns, "column") + ".");
    }
    if (cells_ > limits::table_cells) {
      throw Error(ErrorCode::too_large, path.string() + " has more than " + counted(limits::table_cells, "cell") + ".");
    }
  }

  void check_finished(const fs::path& path) const {
    check_size(path);
    if (unclosed_) throw error_at(path, line_, "a quotation mark is never closed.");
  }

 private:
  bool skip(char character) {
    const bool found = rest_.starts_with(character);
    rest_.remove_prefix(found ? 1 : 0);
    return found;
  }

  bool read_cell(std::string& cell) {
    while (skip(' ')) continue;
    for (bool quoted = skip('"'); quoted;) {
      const std::size_t end = rest_.find('"');
      unclosed_ = end == std::string_view::npos;
      if (unclosed_) return false;
      cell += rest_.substr(0, end);
      rest_.remove_prefix(end + 1);
      quoted = skip('"');
      if (quoted) cell += '"';
    }
    line_ += std::ranges::count(cell, '\n');
    const std::string_view plain = rest_.substr(0, rest_.find_first_of(std::string{separator_, '\r', '\n'}));
    rest_.remove_prefix(plain.size());
    cell = std::string(trimmed(cell += plain));
    if (cell.starts_with('\'') && looks_like_formula(cell)) cell.erase(0, 1);
    return true;
  }

  std::string_view rest_;
  char separator_;
  std::size_t line_ = 1;
  std::size_t cells_ = 0;
  bool too_wide_ = false;
  bool unclosed_ = false;
};

struct Header {
  RowReader reader;  // at the row below it
  char separator;
  Csv::Row row;
  std::vector<std::string> missing;
};

// The row and separator that give the most of the required columns, and then the most columns.
Header find_header(const fs::path& path, std::string_view text, const std::vector<std::string>& required) {
  Header best{RowReader("", ','), ',', {}, required};
  for (const char separator : separators) {
    RowReader reader(text, separator);
    for (int tried = 0; tried < most_title_rows; ++tried) {
      std::optional<Csv::Row> row = reader.next();
      reader.check_size(path);
      if (!row) break;
      std::vector<std::string> missing = required;
      for (const auto& cell : row->cells) {
        if (cell.size() > longest_column_name) continue;
        std::erase_if(missing, [name = folded(cell)](const auto& wanted) { return folded(wanted) == name; });
      }
      const bool complete = missing.empty();
      if (missing.size() < best.missing.size() ||
          (missing.size() == best.missing.size() && row->cells.size() > best.row.cells.size())) {
        best = {reader, separator, std::move(*row), std::move(missing)};
      }
      if (complete) break;
    }
  }
  return best;
}

}  // namespace

Csv::Csv(const fs::path& path, const std::vector<std::string>& required)
    : Csv(path, as_text(read_file(path, limits::table_bytes)), required) {}

Csv::Csv(fs::path path, std::string_view bytes, const std::vector<std::string>& required) : path_(std::move(path)) {
  const std::string text = decode_text(path_, bytes);
  Header header = find_header(path_, text, required);
  header_ = header.row.cells;
  separator_ = header.separator;
  if (header_.empty()) throw Error(ErrorCode::bad_data, path_.string() + " holds no table.");
  if (!header.missing.empty()) {
    throw Error(ErrorCode::bad_data, path_.string() + " has no column named " + listed(header.missing) +
                                         ". Its header needs " + listed(required) + ", and line " +
                                         std::to_string(header.row.line) + " has " + listed(header_) + ".");
  }
  while (std::optional<Row> row = header.reader.next()) {
    if (row->cells == header_) continue;  // files that were joined end to end
    if (row->cells.size() > header_.size()) {
      throw error_at(path_, row->line,
                     "there are more cells than the header has. Put a cell that holds the separator in quotes.");
    }
    if ((rows_.size() + 1) * header_.size() > limits::table_cells) {
      throw Error(ErrorCode::too_large,
                  path_.string() + " has more than " + counted(limits::table_cells, "cell") + ".");
    }
    row->cells.resize(header_.size());
    rows_.push_back(std::move(*row));
  }
  header.reader.check_finished(path_);
}

std::optional<std::size_t> Csv::find_column(std::string_view name) const {
  std::optional<std::size_t> found;
  for (std::size_t column = 0; column < header_.size(); ++column) {
    if (folded(header_[column]) != folded(name)) continue;
    if (found) throw Error(ErrorCode::bad_data, path_.string() + " has two columns named " + in_quotes(name) + ".");
    found = column;
  }
  return found;
}

std::vector<std::string> Csv::texts(std::string_view column) const {
  const std::optional<std::size_t> index = find_column(column);
  if (!index) throw Error(ErrorCode::bad_data, path_.string() + " has no column named " + in_quotes(column) + ".");
  std::vector<std::string> cells;
  for (const Row& row : rows_) {
    if (row.cells[*index].empty()) {
      throw error(cells.size(), "the column " + in_quotes(column) + " is empty. Fill it in, or remove the row.");
    }
    cells.push_back(row.cells[*index]);
  }
  return cells;
}

std::vector<double> Csv::numbers(std::string_view column) const {
  const std::vector<std::string> cells = texts(column);
  try {
    return parse_numbers(cells, separator_);
  } catch (const BadNumber& bad) {
    throw error(bad.index, in_quotes(cells[bad.index]) + " in the column " + in_quotes(column) + " " + bad.reason);
  }
}

std::string Csv::locate(std::size_t row, const std::string& message) const {
  return error_at(path_, rows_[row].line, message).what();
}

std::string csv_line(const std::vector<std::string>& cells) {
  std::string line;
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) line += ',';
    const bool quoted = cell.find_first_of(",;\t|\"\r\n") != std::string::npos;
    if (quoted) line += '"';
    if (looks_like_formula(cell) && !parse_number(cell, '.')) line += '\'';
    for (const char character : cell) line.append(character == '"' ? 2 : 1, character);
    if (quoted) line += '"';
  }
  return line + '\n';
}

}  // namespace midfea::cli
