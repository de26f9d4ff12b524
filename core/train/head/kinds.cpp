#include "core/train/head/kinds.hpp"

#include <algorithm>
#include <cmath>

#include "core/math/dot_products.hpp"
#include "core/train/solvers/k_means.hpp"

namespace midfea {
namespace {

constexpr int samples_per_kind = 4;
constexpr int most_kinds_per_class = 8;
// The NS layer's cost grows with the square of its neurons, so many classes get fewer each.
constexpr int usual_kinds = 256;
constexpr int most_rank = 128;
constexpr std::size_t most_clustered = 400;
constexpr float kind_cost = 3;

int count_kinds(int samples, int kind, int classes, const NeuronRecipe& recipe) {
  int wanted = std::min({samples / samples_per_kind, most_kinds_per_class, usual_kinds / classes});
  if (recipe.per_class > 0) wanted = std::min(recipe.per_class, NeuronRecipe::most_neurons / classes);
  if (recipe.total > 0) wanted = (kind + 1) * recipe.total / classes - kind * recipe.total / classes;
  return std::clamp(wanted, 1, samples);
}

// The mean of a sample's rows, so that no kind forms around what jitter does.
Vector describe_sample(const Examples& examples, int first, std::span<const Block> blocks, const Vector& weights) {
  Vector sum = Vector::Zero(padded_length(blocks));
  for (int i = first; i < examples.size() && examples[i].sample == examples[first].sample; ++i) {
    const Features& row = *examples[i].row;
    for (int b = 0; b < blocks.size(); ++b) {
      const Eigen::Map<const Eigen::VectorX<std::uint8_t>> levels(&row.levels[blocks[b].offset], blocks[b].size);
      sum.segment(blocks[b].offset, blocks[b].size).array() +=
          (levels.cast<float>().array() - feature_zero) * (row.scales[b] * std::sqrt(weights[b]));
    }
  }
  return sum.normalized();
}

// Numbers the clusters of one class from `next`, in `of_example` at each sample's first example. Returns their count.
int cluster_class(const Examples& examples, std::vector<int> samples, int count, const FeatureSpace& space, int next,
                  Random& random, std::vector<int>& of_example) {
  random.shuffle(samples);
  const auto describe = [&](int sample) { return describe_sample(examples, sample, space.blocks(), space.weights()); };
  Matrix some(padded_length(space.blocks()), std::min(samples.size(), std::max<std::size_t>(most_clustered, count)));
  for (int i = 0; i < some.cols(); ++i) some.col(i) = describe(samples[i]);
  const Vector mean = some.rowwise().mean();
  some.colwise() -= mean;
  const Matrix centres = k_means(some, {count, 6, Nearness::direction}, random, {}).finish();
  std::vector<int> numbers(count, -1);
  int used = 0;
  for (const int sample : samples) {
    int nearest = 0;
    transposed_times(centres, describe(sample) - mean).col(0).maxCoeff(&nearest);
    if (numbers[nearest] < 0) numbers[nearest] = next + used++;
    of_example[sample] = numbers[nearest];
  }
  return used;
}

void cluster(const TrainingSet& set, const FeatureSpace& space, const Recipe& recipe, Kinds& kinds) {
  std::vector<std::vector<int>> samples(set.kinds);
  for (int i = 0; i < set.examples.size(); ++i) {
    if (set.examples[i].copy == 0) samples[set.examples[i].kind].push_back(i);
  }
  kinds.of_example.resize(set.examples.size());
  Random random(recipe.seed);
  for (int kind = 0; kind < set.kinds; ++kind) {
    const int wanted = count_kinds(static_cast<int>(samples[kind].size()), kind, set.kinds, recipe.neurons);
    const auto next = static_cast<int>(kinds.classes.size());
    const int found = cluster_class(set.examples, samples[kind], wanted, space, next, random, kinds.of_example);
    kinds.classes.resize(next + found, kind);
  }
  for (int i = 0; i < set.examples.size(); ++i) {
    if (set.examples[i].copy > 0) kinds.of_example[i] = kinds.of_example[i - 1];
  }
}

}  // namespace

Task<Kinds> find_kinds(const LinearTask& task, int first, int count, const Recipe& recipe) {
  const std::span<const Block> chosen = task.space.blocks().subspan(first, count);
  const std::vector<Block> blocks = on_their_own(chosen);
  TrainingSet set = task.set;
  if (blocks.size() < task.space.blocks().size()) {
    for (Example& example : set.examples) {
      auto part = std::make_shared<Features>();
      copy_blocks(*example.row, task.space.blocks(), first, count, *part);
      example.row = std::move(part);
    }
  }
  const std::vector<Row> rows = rows_of(set.examples);
  const Vector weights = task.space.weights().segment(first, count).array() + 1e-6F;
  const FeatureSpace space(blocks, weights / weights.sum(), rows, task.host);

  Kinds kinds;
  cluster(set, space, recipe, kinds);
  set.kinds = static_cast<int>(kinds.classes.size());
  set.labels.resize(set.kinds);
  for (int i = 0; i < set.examples.size(); ++i) set.examples[i].kind = kinds.of_example[i];

  Similarities similarities(blocks);
  if (task.similarities != nullptr) co_await similarities.cover(rows, true, task.host);
  const LinearTask one_against_rest{.set = set,
                                    .space = space,
                                    .similarities = task.similarities != nullptr ? &similarities : nullptr,
                                    .loss = Loss::squared_hinge,
                                    .costs = task.costs * (kind_cost / task.costs.maxCoeff()),
                                    .seed = task.seed,
                                    .host = task.host};
  Discriminants found = co_await fit_discriminants(one_against_rest);

  // Each direction costs a row in the model, so many kinds share their strongest few.
  const Matrix scores = (found.scores.array() + 1) / 2;
  kinds.reader = set.kinds <= most_rank ? Matrix(Matrix::Identity(set.kinds, set.kinds))
                                        : Matrix(principal_components(scores).directions.leftCols(most_rank));
  kinds.basis.scores = kinds.reader.cols();
  space.quantise(
      {times(found.directions.sums, kinds.reader) / 2, transposed_times(kinds.reader, found.directions.totals) / 2},
      kinds.basis);
  for (int row = 0; row < kinds.reader.cols(); ++row) kinds.basis.biases[row] += kinds.reader.col(row).sum() / 2;
  kinds.seen = project_rows(kinds.basis, blocks, rows, task.host);
  kinds.held_out = transposed_times(kinds.reader, scores);
  co_return kinds;
}

}  // namespace midfea
