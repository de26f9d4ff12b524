#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/features/features.hpp"
#include "core/image/resampler.hpp"
#include "core/math/random.hpp"

namespace midfea {

inline constexpr int fold_count = 5;
// Folds are made of smaller parts, which adaptation can afford to hold out one by one.
inline constexpr int part_count = 4 * fold_count;

// A tiny picture less its mean, for telling whether two pictures are near-identical.
Features make_thumbnail(const Image& picture, Resampler& resampler);

struct FoldSample {
  int kind = 0;  // its class, or 0 for all samples of a regression
  std::optional<std::int64_t> burst;
  const Features* thumbnail = nullptr;  // empty for a row of a feature matrix
};

struct Placement {
  int part = -1;  // -1 for the only sample of its class, which is never held out
  // False if its class lies in a single fold. That is cut into stretches, which serve to calibrate but prove nothing.
  bool independent = false;
  int group = 0;

  int fold() const { return part < 0 ? -1 : part % fold_count; }
};

// For each sample, the one that stands for its group: a burst, which may span classes, together with any pictures of
// the same class that are near-identical to its own.
std::vector<int> find_groups(std::span<const FoldSample> samples, int kinds);

// The one way that samples are split for validation. It gives each sample's fold, keeps each group whole, and spreads
// every class as evenly as that allows. Groups and classes are any numbers from 0.
std::vector<int> deal_groups(std::span<const int> groups, std::span<const int> classes, int folds, Random& random);

std::vector<Placement> place_in_folds(std::span<const FoldSample> samples, int kinds, std::uint64_t seed);

}  // namespace midfea
