#include "core/train/samples/training_set.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"

namespace midfea {
namespace {

constexpr int most_bins = 8;

// A code for a missing value, or a slip of the keyboard, would set the scale for every other target. Going outwards
// from the middle nine tenths, a target is left out if the gap before it is wider than thrice all that came before.
void set_outliers_aside(TrainingSet& set) {
  std::vector<double> sorted;
  for (const Example& example : set.examples) sorted.push_back(example.value);
  std::ranges::sort(sorted);
  if (sorted.size() < 10) return;
  std::size_t low = (sorted.size() + 19) / 20, high = sorted.size() - 1 - low;
  if (sorted[low] == sorted[high]) return;
  for (bool grew = true; grew;) {
    const double reach = 3 * (sorted[high] - sorted[low]);
    const bool down = low > 0 && sorted[low] - sorted[low - 1] <= reach;
    const bool up = high + 1 < sorted.size() && sorted[high + 1] - sorted[high] <= reach;
    low -= down ? 1 : 0;
    high += up ? 1 : 0;
    grew = down || up;
  }
  const auto is_outlier = [&](const Example& example) {
    return example.value < sorted[low] || example.value > sorted[high];
  };
  std::ranges::copy_if(set.examples, std::back_inserter(set.outliers), is_outlier);
  std::erase_if(set.examples, is_outlier);
}

// Fills in the labels, and an example for each usable sample, as yet without its row or fold.
TrainingSet list_samples(const SampleSet& samples, const TrainingRequest& request) {
  const auto refuse = [](const std::string& message) { throw Error(ErrorCode::bad_data, message); };
  TrainingSet set{.labels = request.labels};
  std::map<std::string, int> kinds;
  for (const std::string& label : set.labels) {
    if (!kinds.emplace(label, kinds.size()).second) refuse("Two classes are both named \"" + label + "\". Rename one.");
  }
  const std::set<SampleId> excluded(request.excluded.begin(), request.excluded.end());
  std::size_t numbers = 0;
  for (const auto& [id, entry] : samples.entries()) {
    if (entry.unreadable || excluded.contains(id)) continue;
    Example& example = set.examples.emplace_back(Example{.sample = id});
    if (const auto* label = std::get_if<std::string>(&entry.sample.target)) {
      const auto [found, is_new] = kinds.emplace(*label, kinds.size());
      if (is_new && !request.labels.empty()) refuse("The class \"" + *label + "\" is not in the list of classes.");
      if (is_new) set.labels.push_back(*label);
      example.kind = found->second;
    } else {
      example.value = std::get<double>(entry.sample.target);
      ++numbers;
    }
  }

  if (set.examples.empty()) refuse("There are no samples to train on. Add pictures of at least two classes.");
  if (numbers > 0) {
    if (!set.labels.empty()) refuse("Some targets are class names and some are numbers. Use one kind.");
    set_outliers_aside(set);
    const auto [lowest, highest] = std::ranges::minmax(set.examples, {}, &Example::value);
    if (lowest.value == highest.value) refuse("Every sample has the same target. Add samples with other values.");
    set.regressor = {.low = lowest.value, .high = highest.value};
    return set;
  }
  if (set.labels.size() > limits::classes) {
    throw Error(ErrorCode::too_large, "There are " + std::to_string(set.labels.size()) + " classes, and the limit is " +
                                          std::to_string(limits::classes) + ".");
  }
  if (set.labels.size() == 1) refuse("There is only one class, \"" + set.labels[0] + "\". Add a second one.");
  set.kinds = static_cast<int>(set.labels.size());
  std::vector<bool> filled(set.kinds);
  for (const Example& example : set.examples) filled[example.kind] = true;
  for (int kind = 0; kind < set.kinds; ++kind) {
    if (!filled[kind]) refuse("The class \"" + set.labels[kind] + "\" has no usable samples. Add some, or remove it.");
  }
  return set;
}

// Bins of about equal numbers of samples. Equal values share a bin.
void bin_targets(TrainingSet& set) {
  std::vector<double> sorted;
  for (const Example& example : set.examples) sorted.push_back(example.value);
  std::ranges::sort(sorted);
  const int bins = std::clamp(static_cast<int>(sorted.size()) / 10, 2, most_bins);
  std::vector<double> edges;
  for (int bin = 1; bin < bins; ++bin) {
    const double edge = sorted[sorted.size() * bin / bins];
    if (edge > (edges.empty() ? sorted[0] : edges.back())) edges.push_back(edge);
  }
  if (edges.empty()) edges.push_back(*std::ranges::upper_bound(sorted, sorted[0]));
  for (Example& example : set.examples) {
    example.kind = static_cast<int>(std::ranges::upper_bound(edges, example.value) - edges.begin());
  }
  set.kinds = static_cast<int>(edges.size()) + 1;
  // Where most values crowd the low end, as ages and prices do, their roots are closer to linear in the features.
  set.regressor.squared = sorted[sorted.size() / 2] - sorted[0] < 0.3 * (sorted.back() - sorted[0]);
  for (const Example& example : set.examples) set.middle += set.scaled_value(example) / sorted.size();
}

}  // namespace

void check_request(const SampleSet& samples, const TrainingRequest& request) {
  if (!request.excluded.empty() && samples.recipe().dictionary_reads_labels()) {
    throw Error(ErrorCode::bad_setting, "This recipe tunes its filters with labels, so folds cannot share a trainer.");
  }
  if (!(request.sensitivity.value_or(0) >= 0 && request.sensitivity.value_or(0) <= 1)) {
    throw Error(ErrorCode::bad_setting, "The sensitivity must be a number from 0 to 1.");
  }
  list_samples(samples, request);
}

TrainingSet make_training_set(const SampleSet& samples, const TrainingRequest& request) {
  TrainingSet set = list_samples(samples, request);
  std::vector<FoldSample> to_place;
  for (const Example& example : set.examples) {
    const SampleSet::Entry& entry = samples.entries().at(example.sample);
    to_place.push_back({example.kind, entry.sample.burst, &entry.thumbnail});
    set.has_bursts = set.has_bursts || entry.sample.burst;
  }
  const std::vector<Placement> placements = place_in_folds(to_place, std::max(set.kinds, 1), samples.recipe().seed);
  std::set<int> groups;
  std::set<std::pair<int, int>> groups_by_class;
  for (std::size_t i = 0; i < placements.size(); ++i) {
    groups.insert(placements[i].group);
    groups_by_class.emplace(placements[i].group, to_place[i].kind);
  }
  set.groups = static_cast<int>(groups.size());
  set.groups_per_class = static_cast<float>(groups_by_class.size()) / static_cast<float>(set.outputs());
  if (set.is_regression()) bin_targets(set);

  Examples with_copies;
  for (std::size_t i = 0; i < set.examples.size(); ++i) {
    Example example = set.examples[i];
    const SampleSet::Entry& entry = samples.entries().at(example.sample);
    example.placement = samples.tuned_with_labels() ? entry.withheld : placements[i];
    for (const Row& row : entry.rows) {
      example.row = row;
      with_copies.push_back(example);
      ++example.copy;
    }
  }
  set.examples = std::move(with_copies);
  return set;
}

float TrainingSet::scaled_value(const Example& example) const {
  const double share = (example.value - regressor.low) / (regressor.high - regressor.low);
  return static_cast<float>(regressor.squared ? std::sqrt(share) : share);
}

Matrix TrainingSet::targets(const Examples& some) const {
  Matrix result = Matrix::Constant(some.size(), outputs(), -1);
  for (int i = 0; i < some.size(); ++i) {
    if (is_regression()) {
      result(i, 0) = value_spread * (scaled_value(some[i]) - middle);
    } else {
      result(i, some[i].kind) = 1;
    }
  }
  return result;
}

Vector TrainingSet::balance(const Examples& some) const {
  std::vector<float> counts(kinds);
  for (const Example& example : some) ++counts[example.kind];
  Vector weights(some.size());
  for (int i = 0; i < some.size(); ++i) weights[i] = is_regression() ? 1 : 1 / counts[some[i].kind];
  return weights / weights.mean();
}

float count_samples(const Examples& examples) {
  return static_cast<float>(std::ranges::count(examples, 0, &Example::copy));
}

std::vector<Row> rows_of(const Examples& examples) {
  std::vector<Row> rows;
  rows.reserve(examples.size());
  for (const Example& example : examples) rows.push_back(example.row);
  return rows;
}

std::vector<int> even_subset(const Examples& examples, int kinds, int most, std::uint64_t seed) {
  std::vector<std::vector<int>> starts(kinds);
  for (int i = 0; i < examples.size(); ++i) {
    if (i == 0 || examples[i].sample != examples[i - 1].sample) starts[examples[i].kind].push_back(i);
  }
  Random random(seed);
  for (auto& samples : starts) random.shuffle(samples);
  std::vector<int> positions;
  for (std::size_t turn = 0; positions.size() < std::min<std::size_t>(most, examples.size()); ++turn) {
    for (const auto& samples : starts) {
      if (turn >= samples.size()) continue;
      const SampleId sample = examples[samples[turn]].sample;
      for (int i = samples[turn]; i < examples.size() && examples[i].sample == sample; ++i) positions.push_back(i);
    }
  }
  std::ranges::sort(positions);
  return positions;
}

Examples pick(const Examples& examples, const std::vector<int>& positions) {
  Examples picked;
  picked.reserve(positions.size());
  for (const int position : positions) picked.push_back(examples[position]);
  return picked;
}

}  // namespace midfea
