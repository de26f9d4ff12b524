#include "core/train/basis/overview.hpp"

#include <algorithm>

namespace midfea {
namespace {

// The cubic cost of this many examples is a few hundredths of a second.
constexpr int usual_examples = 400;
constexpr int most_examples = 1000;

Examples choose_examples(const TrainingSet& set, std::uint64_t seed) {
  Examples examples = set.examples;
  std::erase_if(examples, [](const Example& example) { return example.copy >= jitter_kinds; });
  const int per_sample = 1 + std::ranges::max(examples, {}, &Example::copy).copy;
  const int wanted = std::max(usual_examples, 4 * per_sample * set.kinds);
  return pick(examples, even_subset(examples, set.kinds, std::min(wanted, most_examples), seed));
}

}  // namespace

Matrix Overview::gram(const Vector& block_weights) const {
  Matrix sum = Matrix::Zero(examples.size(), examples.size());
  for (int b = 0; b < grams.size(); ++b) sum += block_weights[b] * grams[b];
  return sum;
}

void Overview::keep_only(const std::vector<int>& positions) {
  examples = pick(examples, positions);
  for (Matrix& one : grams) one = Matrix(one(positions, positions));
}

Task<Overview> make_overview(const TrainingSet& set, const SampleSet& samples) {
  Overview overview{choose_examples(set, samples.recipe().seed)};
  const std::vector<Row> rows = rows_of(overview.examples);
  Similarities own(samples.blocks());
  if (samples.similarities() == nullptr) co_await own.cover(rows, true, samples.host());
  const Similarities& similarities = samples.similarities() != nullptr ? *samples.similarities() : own;
  const auto blocks = static_cast<int>(samples.blocks().size());
  for (int b = 0; b < blocks; ++b) overview.grams.push_back(similarities.gram(rows, Vector::Unit(blocks, b)));
  co_return overview;
}

}  // namespace midfea
