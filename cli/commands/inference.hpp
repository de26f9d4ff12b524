#pragma once

#include <optional>
#include <vector>

#include "cli/commands/options.hpp"
#include "cli/data/dataset.hpp"
#include "core/model/model.hpp"

// What the commands that run a model share.
namespace midfea::cli {

// A model's or a detector's file. Errors name it.
format::ModelSpec read_model_file(const fs::path& path);
// Throws for a detector.
Model make_model(format::ModelSpec spec, const fs::path& path);
inline Model load_model(const fs::path& path) { return make_model(read_model_file(path), path); }

// The files that DATA and --embedding stand for, which no output may replace.
std::vector<fs::path> input_files(std::vector<fs::path> data, const fs::path& embedding);

// Applies the model's levels, joins any embedding, and throws unless the data is then what the model takes.
void fit_to_model(Dataset& data, const Model& model, const fs::path& embedding);
// Everything that `options.data` names, ready for the model.
Dataset load_data_for(const Model& model, const ModelOptions& options, DataRequest request);

// The column that a regressor was trained on. Empty for a classifier.
std::string value_column(const Model& model);

// A regressor's answer, with so many digits of the range that it was trained on.
std::string value_text(const Model& model, double value, int digits);

// Twice the model's input, so that the core's own resizing decides what a shrunken photo looks like.
int needed_side(const format::FramingSpec& framing);

struct LoadedItem {
  std::optional<Picture> picture;
  std::vector<float> embedding;

  Input input() const { return {picture ? picture->view() : ImageView(), embedding}; }
};

// Gives nothing for a picture that cannot be read, and puts the reason in `problem`.
std::optional<LoadedItem> load_item(const Model& model, const Item& item, std::string& problem);
void warn_skipped(const std::string& problem);

Workspace& thread_workspace();

}  // namespace midfea::cli
