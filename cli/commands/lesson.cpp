#include "cli/commands/lesson.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "cli/commands/inference.hpp"
#include "cli/commands/settings.hpp"
#include "cli/data/embedding.hpp"
#include "cli/data/levels.hpp"
#include "cli/system/console.hpp"
#include "cli/system/text.hpp"
#include "cli/system/threads.hpp"
#include "core/image/framing.hpp"
#include "core/train/samples/folds.hpp"

namespace midfea::cli {
namespace {

Recipe make_recipe(const LearningOptions& options, const Dataset& data) {
  Recipe recipe = Recipe::named(!options.recipe.empty() ? options.recipe
                                : !data.recipe.empty()  ? data.recipe
                                                        : "default");
  recipe.seed = options.seed;
  if (data.mirror) recipe.settings().set("mirror", "on");
  apply_settings(recipe.settings(), options.settings);
  return recipe;
}

void check_classes(const Dataset& data) {
  std::set<std::string> empty(data.labels.begin(), data.labels.end());
  for (const Item& item : data.items) empty.erase(item.label);
  if (!empty.empty()) {
    throw Error(ErrorCode::bad_data, "The class " + in_quotes(*empty.begin()) +
                                         " is empty: it has no pictures. Add some, or remove the class.");
  }
  if (data.labels.size() < 2) {
    throw Error(ErrorCode::bad_data,
                "The data has only one class, " + listed(data.labels) +
                    ". Training needs at least two classes, each in a folder or with a label of its own.");
  }
}

}  // namespace

// The recipe is first made without the data, so that a mistyped setting is refused before a large folder is listed.
Lesson::Lesson(const LearningOptions& options, const Extras& extras)
    : recipe_(make_recipe(options, {})),
      data_(load_dataset(options.data, {.value_column = options.regress, .group_column = extras.group_column})),
      slots_(data_.items.size()),
      skipped_(data_.missing) {
  if (!data_.has_values) check_classes(data_);
  recipe_ = make_recipe(options, data_);
  framing_ = recipe_.framing();
  if (const std::optional<Levels> levels = choose_levels(data_)) framing_.levels = {levels->black, levels->white};
  if (!options.embedding.empty()) join_embedding(data_, options.embedding);
  if (const NpyMatrix* matrix = data_.items.front().matrix.get()) {
    const std::string id = extras.embedding_id.empty() ? matrix->path().stem().string() : extras.embedding_id;
    recipe_.use_embedding(printable(id), static_cast<int>(matrix->columns()), !data_.has_pictures);
  }
  std::map<std::string, std::int64_t> bursts;
  for (std::size_t index = 0; index < slots_.size(); ++index) {
    const std::string& burst = data_.items[index].burst;
    if (!burst.empty()) slots_[index].burst = bursts.emplace(burst, bursts.size()).first->second;
  }
}

Sample Lesson::sample(std::size_t index) {
  const Item& item = data_.items[index];
  Sample sample{.target = item.value ? Target(*item.value) : Target(item.label), .burst = slots_[index].burst};
  if (data_.has_pictures) sample.picture = [this, index] { return load_picture(index); };
  if (item.matrix) sample.embedding = item.matrix->row(item.matrix_row);
  return sample;
}

Model Lesson::with_levels(const Model& model) const {
  format::ModelSpec spec = model.spec();
  spec.framing->levels = framing_.levels;
  return Model(std::move(spec));
}

void Lesson::infer_bursts() {
  if (!data_.has_pictures) return;
  std::vector<Features> thumbnails(data_.items.size());
  parallel_in_order("comparing", data_.items.size(), [&](std::size_t index) -> std::function<void()> {
    thread_local Resampler resampler;
    const auto picture = data_.items[index].burst.empty() ? load_picture(index) : std::nullopt;
    if (picture) thumbnails[index] = make_thumbnail(*picture, resampler);
    return {};
  });

  std::map<std::string, std::vector<std::size_t>> classes;
  for (std::size_t index = 0; index < thumbnails.size(); ++index) {
    if (!thumbnails[index].levels.empty()) classes[data_.items[index].label].push_back(index);
  }
  std::vector<std::string> inseparable;
  for (const auto& [label, members] : classes) {
    std::vector<FoldSample> samples;
    for (const std::size_t index : members) samples.push_back({.thumbnail = &thumbnails[index]});
    const std::vector<int> groups = find_groups(samples, 1);
    if (groups.size() > 1 && std::ranges::min(groups) == std::ranges::max(groups)) {
      inseparable.push_back(label);
      continue;
    }
    for (std::size_t i = 0; i < members.size(); ++i) {
      data_.items[members[i]].burst = "like picture " + std::to_string(members[groups[i]]);
    }
  }
  if (inseparable.empty()) return;
  warn((data_.has_values ? "The pictures" : "The pictures of " + listed(inseparable)) +
       " are all near-identical, so the score flatters them. Add other views.");
}

void Lesson::skip(const Item& item, const std::string& problem) {
  const std::lock_guard lock(mutex_);
  if (std::exchange(slots_[&item - data_.items.data()].unreadable, true)) return;
  warn_skipped(problem);
  ++skipped_;
}

std::optional<Image> Lesson::load_picture(std::size_t index) {
  Slot& slot = slots_[index];
  if (const std::lock_guard lock(mutex_); slot.framed || slot.unreadable) return slot.framed;
  Image framed;
  try {
    thread_local Resampler resampler;
    frame_image(data_.items[index].file.picture(needed_side(framing_)).view(), framing_, resampler, framed);
  } catch (const Error& error) {
    skip(data_.items[index], error.what());
    return std::nullopt;
  }
  const std::size_t bytes = framed.pixels.size() * sizeof(framed.pixels[0]);
  if (const std::lock_guard lock(mutex_); bytes <= cache_bytes_) {
    cache_bytes_ -= bytes;
    slot.framed = framed;
  }
  return framed;
}

}  // namespace midfea::cli
