#include "cli/data/label_table.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "cli/data/path_finder.hpp"
#include "cli/system/console.hpp"
#include "cli/system/text.hpp"
#include "core/base/limits.hpp"
#include "core/layout/paths.hpp"

namespace midfea::cli {
namespace {

bool needs_labels(const DataRequest& request) {
  return request.value_column.empty() && request.purpose != DataRequest::Purpose::features;
}

std::vector<std::string> required_columns(const DataRequest& request, std::vector<std::string> columns) {
  if (needs_labels(request)) columns.emplace_back("label");
  if (!request.value_column.empty()) columns.push_back(request.value_column);
  if (!request.group_column.empty()) columns.push_back(request.group_column);
  return columns;
}

// People type "Cat" and "cat" for one thing, but "A" and "a" for two. The commonest spelling wins.
std::vector<std::string> read_names(const Csv& table, const std::string& column) {
  std::vector<std::string> names = table.texts(column);
  std::map<std::string, int> counts;
  for (std::string& name : names) ++counts[name = composed(name)];
  std::map<std::string, std::string> commonest;
  for (const auto& [name, count] : counts) {
    std::string& best = commonest.try_emplace(folded(name), name).first->second;
    if (count >= counts.at(best)) best = name;
  }
  std::set<std::string> reported;
  for (std::size_t row = 0; row < names.size(); ++row) {
    const std::string& best = commonest[folded(names[row])];
    if (best == names[row] || display_width(printable(best)) == 1) continue;
    if (reported.insert(names[row]).second) {
      warn(table.locate(row, in_quotes(names[row]) + " is taken to be " + in_quotes(best) + "."));
    }
    names[row] = best;
  }
  return names;
}

// An item for every row, with the path as it was written.
Dataset read_rows(const std::shared_ptr<const Csv>& table, const DataRequest& request) {
  if (table->rows().empty()) throw Error(ErrorCode::bad_data, table->path().string() + " has a header, but no rows.");
  check_count(table->rows().size(), limits::samples, "sample");
  Dataset data{.items = std::vector<Item>(table->rows().size()), .has_values = !request.value_column.empty()};
  const auto fill = [&](auto Item::* field, const auto& cells) {
    for (std::size_t row = 0; row < cells.size(); ++row) data.items[row].*field = cells[row];
  };
  if (needs_labels(request)) {
    data.labels = read_names(*table, "label");
    fill(&Item::label, data.labels);
    std::ranges::sort(data.labels, layout::natural_less);
    data.labels.erase(std::ranges::unique(data.labels).begin(), data.labels.end());
  }
  if (data.has_values) fill(&Item::value, table->numbers(request.value_column));
  if (!request.group_column.empty()) fill(&Item::group, read_names(*table, request.group_column));

  const std::optional<std::size_t> path = table->find_column("path");
  const std::optional<std::size_t> burst = table->find_column("burst");
  for (std::size_t row = 0; row < data.items.size(); ++row) {
    Item& item = data.items[row];
    item.table = table;
    item.table_row = row;
    if (path) item.file.path = table->rows()[row].cells[*path];
    if (burst) item.burst = table->rows()[row].cells[*burst];
  }
  return data;
}

}  // namespace

Dataset load_label_table(const fs::path& path, const DataRequest& request) {
  const auto table = std::make_shared<const Csv>(path, required_columns(request, {"path"}));
  const std::vector<std::string> written = table->texts("path");
  Dataset data = read_rows(table, request);

  PathFinder finder(path);
  std::map<std::string, std::size_t> places;
  std::vector<std::size_t> missing;
  for (Item& item : std::exchange(data.items, {})) {
    const std::optional<fs::path> found = finder.find(written[item.table_row]);
    if (!found) {
      missing.push_back(item.table_row);
      continue;
    }
    item.file.path = found->string();
    const auto [place, is_new] = places.emplace(found->lexically_normal(), data.items.size());
    if (is_new) {
      data.items.push_back(std::move(item));
      continue;
    }
    const Item& first = data.items[place->second];
    const std::string again =
        in_quotes(written[item.table_row]) + " is also on line " + std::to_string(table->rows()[first.table_row].line);
    if (first.label != item.label || first.value != item.value) {
      throw table->error(item.table_row, again + ", with another answer. Remove one of the rows.");
    }
    warn(table->locate(item.table_row, again + ", and counts once."));
  }

  const auto no_file = [&](std::size_t row) { return "there is no file " + in_quotes(written[row]) + "."; };
  if (missing.size() > data.items.size()) {
    throw table->error(missing[0], no_file(missing[0]) + " In all, " + std::to_string(missing.size()) + " of " +
                                       counted(written.size(), "file") +
                                       " are missing. Paths start from the CSV's folder.");
  }
  for (const std::size_t row : missing) warn(table->locate(row, no_file(row) + " Skipped."));
  data.missing = missing.size();
  return data;
}

fs::path row_table_path(fs::path matrix) { return matrix.replace_extension(".csv"); }

std::shared_ptr<const Csv> load_row_table(const NpyMatrix& matrix, const std::vector<std::string>& required) {
  const fs::path path = row_table_path(matrix.path());
  if (!fs::exists(path)) {
    throw Error(ErrorCode::bad_data, matrix.path().string() + " needs " + path.string() +
                                         " beside it, with a line for each row and a header of " + listed(required) +
                                         ".");
  }
  auto table = std::make_shared<const Csv>(path, required);
  if (table->rows().size() != matrix.rows()) {
    throw Error(ErrorCode::bad_data, matrix.path().string() + " has " + counted(matrix.rows(), "row") + ", but " +
                                         path.string() + " describes " + std::to_string(table->rows().size()) + ".");
  }
  return table;
}

Dataset load_feature_matrix(const fs::path& path, const DataRequest& request) {
  const auto matrix = std::make_shared<const NpyMatrix>(path);
  check_count(matrix->rows(), limits::samples, "sample");
  const std::vector<std::string> required = required_columns(request, {});
  Dataset data = required.empty() && !fs::exists(row_table_path(path))
                     ? Dataset{.items = std::vector<Item>(matrix->rows())}
                     : read_rows(load_row_table(*matrix, required), request);
  data.has_pictures = false;
  for (std::size_t row = 0; row < data.items.size(); ++row) {
    Item& item = data.items[row];
    item.matrix = matrix;
    item.matrix_row = row;
    if (item.file.path.empty()) item.file.path = path.string() + "[" + std::to_string(row) + "]";
  }
  return data;
}

}  // namespace midfea::cli
