#include <map>

#include "cli/commands/inference.hpp"
#include "cli/data/label_table.hpp"
#include "cli/system/console.hpp"
#include "cli/system/output_file.hpp"
#include "cli/system/text.hpp"
#include "cli/system/threads.hpp"

namespace midfea::cli {
namespace {

// The rows of X.csv. They keep all that the data knew, so that X.npy can be trained on, regressed and grouped.
class RowDescriber {
 public:
  RowDescriber(const Dataset& data, const fs::path& table)
      : folder_(fs::absolute(table).lexically_normal().parent_path()), has_pictures_(data.has_pictures) {
    for (const Item& item : data.items) {
      if (!item.table) {
        if (!item.label.empty()) place_of("label");
        if (item.value) place_of("value");
      } else if (!places_.contains(item.table.get())) {
        for (const std::string& name : item.table->header()) places_[item.table.get()].push_back(place_of(name));
      }
      if (!item.burst.empty()) place_of("burst");
    }
  }

  std::string header() const { return csv_line(columns_); }

  std::string describe(const Item& item) {
    std::vector<std::string> cells(columns_.size());
    if (item.table) {
      const std::vector<std::string>& row = item.table->rows()[item.table_row].cells;
      for (std::size_t column = 0; column < row.size(); ++column)
        cells[places_[item.table.get()][column]] = row[column];
    } else if (item.value) {
      cells[place_of("value")] = exactly(*item.value);
    } else if (!item.label.empty()) {
      cells[place_of("label")] = item.label;
    }
    if (!item.burst.empty()) cells[place_of("burst")] = item.burst;
    cells[0] = has_pictures_ ? path_from_table(item.file.path) : item.file.path;
    return csv_line(cells);
  }

 private:
  // Adds the column if it is new.
  std::size_t place_of(const std::string& name) {
    const auto [place, is_new] = place_by_name_.emplace(folded(name), columns_.size());
    if (is_new) columns_.push_back(name);
    return place->second;
  }

  // Relative where the pictures lie under the table's folder, so that the two can move together.
  std::string path_from_table(const fs::path& path) const {
    const fs::path whole = fs::absolute(path).lexically_normal();
    const fs::path relative = whole.lexically_relative(folder_);
    return *relative.begin() == ".." ? whole : relative;
  }

  fs::path folder_;
  bool has_pictures_;
  std::vector<std::string> columns_{"path"};
  std::map<std::string, std::size_t> place_by_name_{{"path", 0}};
  std::map<const Csv*, std::vector<std::size_t>> places_;  // of each table's columns
};

void check_outputs(const ExtractOptions& options, const fs::path& table) {
  if (extension_of(options.output) != ".npy") {
    throw Error(ErrorCode::bad_data, "The output's name must end in .npy: " + options.output.string() + " does not.");
  }
  check_output(options.output, outputs::matrix, options.inputs());
  check_output(table, outputs::table, options.inputs());
  if (fs::exists(table) && !fs::exists(options.output)) {
    throw Error(ErrorCode::bad_data, "The rows would be described in " + table.string() +
                                         ", which exists and belongs to no matrix. Choose another output name.");
  }
}

}  // namespace

void extract(const ExtractOptions& options) {
  const fs::path table_path = row_table_path(options.output);
  check_outputs(options, table_path);
  const Model model = load_model(options.model);
  const Dataset data = load_data_for(model, options, {.purpose = DataRequest::Purpose::features});
  RowDescriber describer(data, table_path);

  const auto describe = options.short_vector ? &Model::summarise : &Model::embed;
  OutputFile matrix(options.output);
  OutputFile table(table_path);
  matrix.write(npy_header(0, 0));
  table.write(describer.header());
  std::size_t rows = 0;
  std::size_t columns = 0;
  parallel_in_order("extracting features", data.items.size(), [&](std::size_t index) -> std::function<void()> {
    std::string problem;
    const std::optional<LoadedItem> loaded = load_item(model, data.items[index], problem);
    if (!loaded) return [problem] { warn_skipped(problem); };
    return [&, index, features = (model.*describe)(loaded->input(), thread_workspace())] {
      matrix.write({reinterpret_cast<const char*>(features.data()), features.size() * sizeof(float)});
      table.write(describer.describe(data.items[index]));
      columns = features.size();
      ++rows;
    };
  });
  if (rows == 0) throw Error(ErrorCode::bad_data, "None of the pictures could be read.");
  matrix.rewrite_start(npy_header(rows, columns));
  matrix.flush();
  table.flush();
  matrix.commit();
  table.commit();
  print("Saved " + counted(rows, "row") + " of " + counted(columns, "feature") + " in " +
        printable(options.output.string()) + ", described by " + printable(table_path.string()) + ".\n");
}

}  // namespace midfea::cli
