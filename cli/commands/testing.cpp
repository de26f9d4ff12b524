#include "cli/commands/testing.hpp"

#include "cli/commands/inference.hpp"
#include "cli/system/threads.hpp"

namespace midfea::cli {

std::vector<Outcome> test_model(const Model& model, std::span<const Item* const> items,
                                const std::map<std::string, int>& classes,
                                const std::function<void(const Item&, const std::string&)>& skip) {
  std::vector<Outcome> outcomes;
  parallel_in_order("testing", items.size(), [&](std::size_t index) -> std::function<void()> {
    const Item* item = items[index];
    std::string problem;
    const std::optional<LoadedItem> loaded = load_item(model, *item, problem);
    if (!loaded) return [&skip, item, problem] { skip(*item, problem); };
    const Prediction& prediction = model.predict(loaded->input(), thread_workspace());
    Outcome outcome{.item = item, .value = prediction.value, .unknown = prediction.unknown()};
    if (!model.is_regressor()) {
      outcome.truth = classes.at(item->label);
      outcome.predicted = classes.at(model.labels()[prediction.label]);
      outcome.confidence = prediction.scores[prediction.label];
    }
    return [&outcomes, outcome] { outcomes.push_back(outcome); };
  });
  return outcomes;
}

}  // namespace midfea::cli
