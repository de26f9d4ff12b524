#include "cli/commands/inference.hpp"

#include <algorithm>

#include "cli/data/embedding.hpp"
#include "cli/data/label_table.hpp"
#include "cli/system/console.hpp"
#include "cli/system/text.hpp"
#include "core/base/limits.hpp"
#include "core/format/model_file.hpp"

namespace midfea::cli {
namespace {

template <typename Work>
auto naming(const fs::path& path, Work work) {
  try {
    return work();
  } catch (const Error& error) {
    throw Error(error.code(), path.string() + ": " + error.what());
  }
}

}  // namespace

std::vector<fs::path> input_files(std::vector<fs::path> data, const fs::path& embedding) {
  data.push_back(embedding);
  for (const fs::path& path : std::vector(data)) {
    if (extension_of(path) == ".npy") data.push_back(row_table_path(path));
  }
  return data;
}

std::vector<fs::path> ModelOptions::inputs() const {
  std::vector<fs::path> files = input_files(data, embedding);
  files.push_back(model);
  return files;
}

format::ModelSpec read_model_file(const fs::path& path) {
  const Bytes file = read_file(path, limits::model_bytes);
  return naming(path, [&] { return decode_model(file); });
}

Model make_model(format::ModelSpec spec, const fs::path& path) {
  if (spec.head.AsDetector() != nullptr) {
    throw Error(ErrorCode::bad_model, path.string() + " is a detector. Use it with `midfea detect`.");
  }
  return naming(path, [&] { return Model(std::move(spec)); });
}

void fit_to_model(Dataset& data, const Model& model, const fs::path& embedding) {
  if (const std::vector<float>& levels = model.framing().levels; !levels.empty()) {
    for (Item& item : data.items) item.file.levels = {levels[0], levels[1]};
  }
  const format::OutsideEmbeddingSpec* needed = model.embedding();
  if (model.needs_picture() && !data.has_pictures) {
    throw Error(ErrorCode::bad_data, "This model takes pictures, not a feature matrix.");
  }
  if (needed == nullptr && !embedding.empty()) {
    throw Error(ErrorCode::bad_embedding, "This model was trained without an embedding. Leave --embedding out.");
  }
  if (needed == nullptr) return;
  if (!embedding.empty()) join_embedding(data, embedding);
  const std::string takes = "This model takes " + counted(needed->size, "outside feature") + " (" +
                            in_quotes(needed->id) + ") for each sample";
  const NpyMatrix* matrix = data.items.front().matrix.get();
  if (matrix == nullptr) throw Error(ErrorCode::bad_embedding, takes + ". Give them with --embedding X.npy.");
  if (matrix->columns() != needed->size) {
    throw Error(ErrorCode::bad_embedding,
                takes + ", but " + matrix->path().string() + " has " + counted(matrix->columns(), "column") + ".");
  }
}

Dataset load_data_for(const Model& model, const ModelOptions& options, DataRequest request) {
  for (const std::string& label : model.labels()) request.known_labels.push_back(composed(label));
  Dataset data = load_dataset(options.data, request);
  fit_to_model(data, model, options.embedding);
  return data;
}

std::string value_column(const Model& model) {
  const format::RegressorSpec* regressor = model.spec().head.AsRegressor();
  if (regressor == nullptr) return {};
  return regressor->target.empty() ? "value" : regressor->target;
}

std::string value_text(const Model& model, double value, int digits) {
  const format::RegressorSpec& regressor = *model.spec().head.AsRegressor();
  return within_range(value, regressor.high - regressor.low, digits);
}

int needed_side(const format::FramingSpec& framing) { return 2 * std::max(framing.width, framing.height); }

std::optional<LoadedItem> load_item(const Model& model, const Item& item, std::string& problem) {
  LoadedItem loaded;
  if (item.matrix) loaded.embedding = item.matrix->row(item.matrix_row);
  try {
    if (model.needs_picture()) loaded.picture = item.file.picture(needed_side(model.framing()));
  } catch (const Error& error) {
    problem = error.what();
    return std::nullopt;
  }
  return loaded;
}

void warn_skipped(const std::string& problem) { warn(problem + " Skipped."); }

Workspace& thread_workspace() {
  thread_local Workspace workspace;
  return workspace;
}

}  // namespace midfea::cli
