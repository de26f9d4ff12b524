#include "cli/commands/splits.hpp"

#include <algorithm>
#include <map>

#include "cli/system/text.hpp"
#include "core/train/samples/folds.hpp"

namespace midfea::cli {
namespace {

// Leaving each of very many groups out would train as many models.
constexpr std::size_t most_folds = 1000;

// Items that must stay together.
using Unit = std::vector<std::size_t>;

// An item whose `key` is empty is a unit by itself.
std::vector<Unit> shuffled_units(const Dataset& data, std::string Item::* key, Random& random) {
  std::vector<Unit> units;
  std::map<std::string, std::size_t> places;
  for (std::size_t index = 0; index < data.items.size(); ++index) {
    const std::string& name = data.items[index].*key;
    const std::size_t place = name.empty() ? units.size() : places.emplace(name, units.size()).first->second;
    units.resize(std::max(units.size(), place + 1));
    units[place].push_back(index);
  }
  random.shuffle(units);
  return units;
}

// With a fold for each unit, they need no dealing.
std::vector<Split> deal(const Dataset& data, std::string Item::* key, std::size_t folds, const char* noun,
                        Random& random) {
  const std::vector<Unit> units = shuffled_units(data, key, random);
  if (units.size() < 2) {
    throw Error(ErrorCode::bad_data, std::string("The data is all one ") + noun + ", so nothing can be held out.");
  }
  folds = folds > 0 ? std::min(folds, units.size()) : units.size();
  check_fold_count(folds);
  std::vector<int> groups(data.items.size()), classes;
  for (int unit = 0; unit < units.size(); ++unit) {
    for (const std::size_t index : units[unit]) groups[index] = unit;
  }
  std::map<std::string, int> numbers;
  for (const Item& item : data.items) classes.push_back(numbers.emplace(item.label, numbers.size()).first->second);
  const std::vector<int> fold_of =
      folds == units.size() ? groups : deal_groups(groups, classes, static_cast<int>(folds), random);

  std::vector<Split> splits(folds);
  for (int fold = 0; fold < folds; ++fold) {
    for (std::size_t index = 0; index < fold_of.size(); ++index) {
      (fold_of[index] == fold ? splits[fold].testing : splits[fold].training).push_back(index);
    }
  }
  std::erase_if(splits, [](const Split& split) { return split.testing.empty(); });
  return splits;
}

}  // namespace

void check_fold_count(std::size_t folds) {
  if (folds <= most_folds) return;
  throw Error(ErrorCode::too_large, "That makes " + counted(folds, "fold") + ", and the limit is " +
                                        std::to_string(most_folds) + ". Ask for fewer with --folds.");
}

std::vector<Split> split_into_folds(const Dataset& data, std::size_t folds, Random& random) {
  return deal(data, &Item::burst, folds, "burst", random);
}

std::vector<Split> split_by_group(const Dataset& data, std::size_t folds, Random& random) {
  return deal(data, &Item::group, folds, "group", random);
}

Split split_per_class(const Dataset& data, std::size_t training, std::size_t testing, Random& random) {
  if (data.has_values) throw Error(ErrorCode::bad_setting, "Numbers have no classes. Use --folds or --group.");
  Split split;
  std::map<std::string, std::size_t> trained;
  std::map<std::string, std::size_t> tested;
  for (const Unit& unit : shuffled_units(data, &Item::burst, random)) {
    // What is left of a burst that fills its class's quota goes unused.
    const bool trains = std::ranges::any_of(unit, [&](auto i) { return trained[data.items[i].label] < training; });
    for (const std::size_t index : unit) {
      std::size_t& count = (trains ? trained : tested)[data.items[index].label];
      if (trains ? count == training : testing > 0 && count == testing) continue;
      ++count;
      (trains ? split.training : split.testing).push_back(index);
    }
  }
  for (const std::string& label : data.labels) {
    if (tested[label] > 0) continue;
    throw Error(ErrorCode::bad_data, "The class " + in_quotes(label) + " has nothing left to test on after " +
                                         counted(training, "sample") + ". Lower --train-per-class.");
  }
  std::ranges::sort(split.training);
  std::ranges::sort(split.testing);
  return split;
}

}  // namespace midfea::cli
