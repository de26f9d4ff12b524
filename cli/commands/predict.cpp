#include "cli/commands/inference.hpp"
#include "cli/data/file_tree.hpp"
#include "cli/report/json.hpp"
#include "cli/system/console.hpp"
#include "cli/system/text.hpp"
#include "cli/system/threads.hpp"

namespace midfea::cli {
namespace {

Dataset list_inputs(const std::vector<fs::path>& paths) {
  Dataset data;
  for (const fs::path& path : paths) {
    if (extension_of(path) == ".npy") return load_dataset(paths, {.purpose = DataRequest::Purpose::features});
    if (extension_of(path) == ".csv") {
      Dataset listed = load_dataset({path}, {.purpose = DataRequest::Purpose::features});
      data.items.insert(data.items.end(), listed.items.begin(), listed.items.end());
      data.missing += listed.missing;
    } else {
      for (SourceFile& file : list_pictures(path)) data.items.push_back({.file = std::move(file)});
    }
  }
  return data;
}

std::string as_json(const std::string& path, const Model& model, const Prediction& prediction) {
  Json line{{"path", path}};
  if (model.is_regressor()) {
    line["value"] = prediction.value;
  } else {
    line["label"] = model.labels()[prediction.label];
    line["confidence"] = json_number(prediction.scores[prediction.label]);
  }
  line["unknown"] = prediction.unknown();
  line["novelty"] = json_number(prediction.novelty);
  for (std::size_t label = 0; label < prediction.scores.size(); ++label) {
    line["scores"][model.labels()[label]] = json_number(prediction.scores[label]);
  }
  return json_line(line);
}

std::string as_columns(const std::string& path, const Model& model, const Prediction& prediction) {
  const std::string answer = model.is_regressor() ? value_text(model, prediction.value, 6)
                                                  : printable(model.labels()[prediction.label]) + '\t' +
                                                        percent(prediction.scores[prediction.label]);
  return printable(path) + '\t' + answer + (prediction.unknown() ? "\tunknown\n" : "\n");
}

}  // namespace

void predict(const PredictOptions& options) {
  const Model model = load_model(options.model);
  Dataset data = list_inputs(options.data);
  fit_to_model(data, model, options.embedding);

  std::size_t failures = data.missing;
  const std::size_t total = data.items.size() + data.missing;
  parallel_in_order("predicting", data.items.size(), [&](std::size_t index) -> std::function<void()> {
    const Item& item = data.items[index];
    std::string problem;
    const std::optional<LoadedItem> loaded = load_item(model, item, problem);
    if (!loaded && total == 1) throw Error(ErrorCode::bad_image, problem);
    if (!loaded) {
      return [&failures, problem] {
        complain(problem);
        ++failures;
      };
    }
    const Prediction& prediction = model.predict(loaded->input(), thread_workspace());
    return [line = (options.json ? as_json : as_columns)(item.file.path, model, prediction)] { print(line); };
  });
  if (failures > 0) {
    throw Error(ErrorCode::bad_image,
                std::to_string(failures) + " of " + counted(total, "picture") + " got no answer.");
  }
}

}  // namespace midfea::cli
