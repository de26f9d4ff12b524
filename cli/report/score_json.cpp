#include "cli/report/score_json.hpp"

#include "cli/report/json.hpp"

namespace midfea::cli {
namespace {

Json number_or_null(std::optional<double> number) { return number ? Json(*number) : Json(); }

Json figures_json(const std::vector<Figure>& figures) {
  Json json;
  for (const Figure& figure : figures) json[figure.key] = figure.value;
  return json;
}

Json classes_json(const std::vector<ClassScore>& classes) {
  Json json = Json::array();
  for (const ClassScore& row : classes) {
    json.push_back({{"label", row.label},
                    {"samples", row.samples},
                    {"accuracy", number_or_null(row.accuracy)},
                    {"unknownRate", number_or_null(row.unknown_rate)}});
  }
  return json;
}

}  // namespace

std::string scores_json(const Evaluation& evaluation, const Scores& scores, const CrossValidation* folds) {
  Json json = figures_json(scores.figures);
  json["samples"] = scores.samples;
  json["skipped"] = evaluation.skipped;
  if (!evaluation.is_regression()) {
    json["labels"] = evaluation.labels;
    json["classes"] = classes_json(scores.classes);
    json["newClasses"] = classes_json(scores.new_classes);
    Json& matrix = json["confusion"];
    for (int truth = 0; truth < scores.confusion.classes(); ++truth) {
      for (int predicted = 0; predicted < scores.confusion.classes(); ++predicted) {
        matrix[truth].push_back(scores.confusion.count(truth, predicted));
      }
    }
  }
  if (folds != nullptr) {
    for (const Figure& figure : scores.figures) json["spread"][figure.key] = number_or_null(figure.spread);
    for (const auto& split : folds->splits) json["splits"].push_back(figures_json(split));
    json["dictionarySawHeldOutPictures"] = folds->dictionary_saw_held_out_pictures;
  }
  return json_line(json);
}

}  // namespace midfea::cli
