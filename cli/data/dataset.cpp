#include "cli/data/dataset.hpp"

#include <set>

#include "cli/data/class_folders.hpp"
#include "cli/data/label_table.hpp"
#include "cli/system/text.hpp"
#include "core/base/limits.hpp"
#include "core/layout/teachable_machine.hpp"

namespace midfea::cli {
namespace {

Dataset load_one(const fs::path& path, const DataRequest& request) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  errno = error.value();
  if (error) throw_system_error("read", path);

  const std::string extension = fs::is_directory(status) ? "" : extension_of(path);
  if (extension == ".csv" || extension == ".tsv" || extension == ".txt") return load_label_table(path, request);
  if (extension == ".npy") return load_feature_matrix(path, request);
  if (!fs::is_directory(status) && extension != ".zip" && extension != ".tm") {
    layout::refuse_exported_model(path.string(), {{path.string()}});
    throw Error(ErrorCode::bad_data, path.string() + " is not a data set. Give a folder of class folders, a .zip, a " +
                                         "Teachable Machine .tm, a .csv (a spreadsheet can save one) or a .npy.");
  }
  Dataset data = load_class_folders(path, request);
  if (!request.value_column.empty() && !data.has_values) {
    throw Error(ErrorCode::bad_data, path.string() + " has classes, not numbers. Give a CSV with the columns " +
                                         listed({"path", request.value_column}) + ".");
  }
  if (!request.group_column.empty()) {
    throw Error(ErrorCode::bad_data, path.string() + " has no columns. To group pictures, give a CSV with the column " +
                                         in_quotes(request.group_column) + ".");
  }
  return data;
}

void check_limits(const Dataset& data, const DataRequest& request) {
  check_count(data.items.size(), limits::samples, "sample");
  if (request.purpose != DataRequest::Purpose::features) check_count(data.labels.size(), limits::classes, "class");
  for (const std::string& label : data.labels) {
    if (is_utf8(label)) continue;
    throw Error(ErrorCode::bad_data, "The name of the class " + in_quotes(label) + " is not UTF-8. Rename its folder.");
  }
}

}  // namespace

void check_count(std::size_t count, std::size_t limit, const std::string& noun) {
  if (count <= limit) return;
  throw Error(ErrorCode::too_large,
              "The data has " + counted(count, noun) + ", and the limit is " + std::to_string(limit) + ".");
}

Dataset load_dataset(const std::vector<fs::path>& paths, const DataRequest& request) {
  Dataset all;
  std::set<std::string> labels;
  for (const fs::path& path : paths) {
    Dataset part = load_one(path, request);
    if (!all.items.empty() && (!all.has_pictures || !part.has_pictures || all.has_values != part.has_values)) {
      throw Error(ErrorCode::bad_data, path.string() + " cannot be joined to " + paths[0].string() +
                                           ": all must be pictures with classes, or all pictures with numbers.");
    }
    all.has_values = part.has_values;
    all.has_pictures = part.has_pictures;
    if (all.recipe.empty()) all.recipe = part.recipe;
    all.mirror = all.mirror || part.mirror;
    all.missing += part.missing;
    for (const std::string& label : part.labels) {
      if (labels.insert(composed(label)).second) all.labels.push_back(composed(label));
    }
    for (Item& item : part.items) {
      item.label = composed(item.label);
      if (!item.burst.empty() && paths.size() > 1) item.burst += " of " + path.string();
      all.items.push_back(std::move(item));
    }
    check_limits(all, request);
  }
  return all;
}

}  // namespace midfea::cli
