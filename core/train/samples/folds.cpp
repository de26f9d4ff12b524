#include "core/train/samples/folds.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include "core/math/dot_products.hpp"

namespace midfea {
namespace {

constexpr int thumbnail_side = 32;
// The correlation of thumbnails above which two pictures count as one.
constexpr float near_identical = 0.985F;
// Each picture is compared with this many before it in its class, so that the time stays linear.
constexpr std::size_t look_back = 500;

class Groups {
 public:
  explicit Groups(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }
  int of(int sample) {
    while (parents_[sample] != sample) sample = parents_[sample] = parents_[parents_[sample]];
    return sample;
  }
  void join(int a, int b) { parents_[of(a)] = of(b); }

 private:
  std::vector<int> parents_;
};

std::vector<std::vector<int>> members_by_kind(std::span<const FoldSample> samples, int kinds) {
  std::vector<std::vector<int>> members(kinds);
  for (int i = 0; i < samples.size(); ++i) members[samples[i].kind].push_back(i);
  return members;
}

void join_near_identical(std::span<const FoldSample> samples, const std::vector<int>& members, Groups& groups) {
  constexpr int length = 2 * thumbnail_side * thumbnail_side;
  std::vector<const std::uint8_t*> earlier;
  std::array<std::int8_t, length> values{};
  std::array<std::int32_t, look_back> products{};
  for (const int member : members) {
    const Features& thumbnail = *samples[member].thumbnail;
    if (thumbnail.levels.empty()) return;
    std::ranges::transform(thumbnail.levels, values.begin(), [](int level) { return level - feature_zero; });
    const std::size_t count = std::min(earlier.size(), look_back), first = earlier.size() - count;
    dot_products(std::span(earlier).last(count), std::array<const std::int8_t*, 1>{values.data()}, 0, length,
                 products.data());
    const std::int32_t zero = zero_product(values.data(), length);
    for (std::size_t i = 0; i < count; ++i) {
      const int other = members[first + i];
      const float scale = thumbnail.scales[0] * samples[other].thumbnail->scales[0];
      if (centred(products[i], zero) * scale > near_identical) groups.join(member, other);
    }
    earlier.push_back(thumbnail.levels.data());
  }
}

}  // namespace

Features make_thumbnail(const Image& picture, Resampler& resampler) {
  Image tiny;
  const Region whole{0, 0, static_cast<float>(picture.width), static_cast<float>(picture.height)};
  resampler.resample(picture.view(), whole, thumbnail_side, thumbnail_side, tiny);
  std::vector<float> values;
  for (const int channel : {0, 1}) {
    float mean = 0;
    for (const std::uint32_t pixel : tiny.pixels) mean += values.emplace_back(pixel >> (8 * channel) & 255);
    mean /= static_cast<float>(tiny.pixels.size());
    for (float& value : std::span(values).last(tiny.pixels.size())) value -= mean;
  }
  Features thumbnail{.levels = std::vector<std::uint8_t>(values.size())};
  quantise_levels(values, thumbnail.levels.data());
  measure_blocks(std::array{Block{.size = static_cast<int>(values.size())}}, thumbnail);
  return thumbnail;
}

std::vector<int> find_groups(std::span<const FoldSample> samples, int kinds) {
  Groups groups(samples.size());
  std::map<std::int64_t, int> bursts;
  for (int i = 0; i < samples.size(); ++i) {
    if (const auto burst = samples[i].burst) groups.join(i, bursts.try_emplace(*burst, i).first->second);
  }
  for (const std::vector<int>& members : members_by_kind(samples, kinds)) join_near_identical(samples, members, groups);
  std::vector<int> roots(samples.size());
  for (int i = 0; i < samples.size(); ++i) roots[i] = groups.of(i);
  return roots;
}

std::vector<int> deal_groups(std::span<const int> groups, std::span<const int> classes, int folds, Random& random) {
  std::vector<std::vector<int>> members(groups.empty() ? 0 : std::ranges::max(groups) + 1);
  for (int i = 0; i < groups.size(); ++i) members[groups[i]].push_back(i);
  std::erase_if(members, [](const std::vector<int>& group) { return group.empty(); });
  random.shuffle(members);
  std::ranges::stable_sort(members, std::greater(), &std::vector<int>::size);

  // Each group goes where its classes are rarest, to the first such fold: with few samples, every fold then lacks the
  // same share of each class.
  std::vector<std::vector<int>> counts(classes.empty() ? 0 : std::ranges::max(classes) + 1, std::vector<int>(folds));
  std::vector<int> result(groups.size());
  std::vector<std::int64_t> crowding(folds);
  for (const std::vector<int>& group : members) {
    for (int fold = 0; fold < folds; ++fold) {
      crowding[fold] = 0;
      for (const int sample : group) crowding[fold] += counts[classes[sample]][fold];
    }
    const auto fold = static_cast<int>(std::ranges::min_element(crowding) - crowding.begin());
    for (const int sample : group) ++counts[classes[sample]][result[sample] = fold];
  }
  return result;
}

std::vector<Placement> place_in_folds(std::span<const FoldSample> samples, int kinds, std::uint64_t seed) {
  const std::vector<int> groups = find_groups(samples, kinds);
  std::vector<int> classes;
  classes.reserve(samples.size());
  for (const FoldSample& sample : samples) classes.push_back(sample.kind);
  Random random(seed);
  const std::vector<int> folds = deal_groups(groups, classes, fold_count, random);

  std::vector<int> parts(samples.size(), -1);
  std::array<int, fold_count> dealt{};
  std::vector<Placement> placements(samples.size());
  for (const std::vector<int>& members : members_by_kind(samples, kinds)) {
    const bool spread = std::ranges::any_of(members, [&](int member) { return folds[member] != folds[members[0]]; });
    const auto count = static_cast<int>(members.size());
    for (int i = 0; i < count; ++i) {
      const int group = groups[members[i]], fold = folds[members[i]];
      if (parts[group] < 0) parts[group] = (fold + fold_count * dealt[fold]++) % part_count;
      const int stretch = count > 1 ? i * std::min(fold_count, count) / count : -1;
      placements[members[i]] = {spread ? parts[group] : stretch, spread, group};
    }
  }
  return placements;
}

}  // namespace midfea
