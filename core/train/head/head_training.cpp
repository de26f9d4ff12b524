#include "core/train/head/head_training.hpp"

#include <algorithm>

#include "core/train/head/calibration.hpp"
#include "core/train/head/kinds.hpp"
#include "core/train/head/neuron_selectivity.hpp"

namespace midfea {
namespace {

using Eigen::placeholders::all;

// A neuron starts as a soft step on its kind's score.
constexpr float neuron_slope = 8;
constexpr float neuron_threshold = 0.4F;
// The solver sees only pictures that the projection was fitted to, so its encoder must stay near that start.
constexpr float encoder_pace = 0.2F;
constexpr int most_solved_examples = 1000;

// What the neurons add to the linear answer, in the units of its scores.
struct Voters {
  std::vector<std::uint16_t> classes;
  std::vector<float> votes;
  Matrix held_out;  // their sum for each output and judged example
};

// The class that each neuron fires for most, from activations with a column for each example.
std::vector<std::uint16_t> favourite_classes(const Matrix& activations, const TrainingSet& set,
                                             const Examples& examples) {
  const Vector balance = set.balance(examples);
  Matrix totals = Matrix::Zero(activations.rows(), set.kinds);
  for (int i = 0; i < examples.size(); ++i) totals.col(examples[i].kind) += balance[i] * activations.col(i);
  std::vector<std::uint16_t> classes;
  for (const auto neuron : totals.rowwise()) {
    int kind = 0;
    neuron.maxCoeff(&kind);
    classes.push_back(static_cast<std::uint16_t>(kind));
  }
  return classes;
}

// A classifier's neuron speaks for its class as loudly as a score of +1 against -1. A regressor's names its target.
Voters count_votes(const NeuronSolver& solver, const TrainingSet& set, const Examples& solved, const Matrix& seen,
                   const Matrix& held_out) {
  const Matrix activations = solver.encode(seen);
  Voters voters{favourite_classes(activations, set, solved), std::vector<float>(activations.rows(), 2),
                Matrix::Zero(set.outputs(), held_out.cols())};
  if (set.is_regression()) {
    const Vector targets = set.targets(solved), totals = activations.rowwise().sum().array() + 1e-6F;
    Eigen::Map<Vector>(voters.votes.data(), totals.size()) =
        times(activations, (targets.array() - targets.mean()).matrix()).col(0).cwiseQuotient(totals);
  }
  const Matrix firing = solver.encode(held_out);
  for (int neuron = 0; neuron < firing.rows(); ++neuron) {
    voters.held_out.row(set.is_regression() ? 0 : voters.classes[neuron]) += voters.votes[neuron] * firing.row(neuron);
  }
  return voters;
}

Task<Voters> train_neurons(const LinearTask& task, const std::vector<int>& judged, int summary, const Recipe& recipe,
                           format::NeuronSelectivitySpec& spec) {
  const TrainingSet& set = task.set;
  const bool whole = recipe.basis == Recipe::Basis::span;
  spec.first_block = whole ? 0 : summary;
  spec.block_count = whole ? task.space.blocks().size() : 1;
  Kinds kinds = co_await find_kinds(task, spec.first_block, spec.block_count, recipe);
  const auto neurons = static_cast<int>(kinds.classes.size());

  // The solver wants each class's examples together.
  std::vector<int> chosen =
      even_subset(set.examples, set.kinds, std::max(most_solved_examples, 4 * neurons), task.seed);
  std::ranges::stable_sort(chosen, {}, [&](int i) { return set.examples[i].kind; });
  std::vector<int> counts(set.kinds), firing;
  for (const int i : chosen) {
    ++counts[set.examples[i].kind];
    firing.push_back(kinds.of_example[i]);
  }
  const Matrix seen = kinds.seen(all, chosen);
  NeuronSolver solver(seen, counts, recipe.neurons, task.host);
  if (recipe.neurons.start == NeuronRecipe::Start::random) {
    solver.start_at_random(neurons, task.seed);
    co_await solver.solve(1);
  } else {
    solver.start(firing, neuron_slope * kinds.reader, -neuron_slope * neuron_threshold);
    co_await solver.solve(encoder_pace);
  }

  spec.basis = std::make_unique<format::BasisSpec>(std::move(kinds.basis));
  spec.encoder = quantise_layer(solver.encoder.leftCols(seen.rows()), solver.encoder.rightCols(1));
  spec.decoder = quantise_layer(solver.decoder, Vector::Zero(seen.rows()));
  co_return count_votes(solver, set, pick(set.examples, chosen), seen, kinds.held_out(all, judged));
}

}  // namespace

Task<Matrix> train_head(const LinearTask& task, const Discriminants& discriminants, const std::vector<int>& judged,
                        int summary, const Recipe& recipe, format::ModelSpec& model) {
  const TrainingSet& set = task.set;
  const Examples examples = pick(discriminants.held_out, judged);
  Matrix scores = discriminants.scores(all, judged);
  Calibration best = calibrate(scores, set, examples, recipe.shift_classes);

  if (recipe.neurons.enabled && set.kinds <= NeuronRecipe::most_classes) {
    model.neurons = std::make_unique<format::NeuronSelectivitySpec>();
    Voters voters = co_await train_neurons(task, judged, summary, recipe, *model.neurons);
    // The neurons get no say unless it does better on held-out samples, so the linear answer is the worst case.
    float say = 0;
    for (const float tried : {0.5F, 1.0F, 2.0F}) {
      const Calibration calibration = calibrate(scores + tried * voters.held_out, set, examples, recipe.shift_classes);
      if (calibration.loss >= best.loss) continue;
      best = calibration;
      say = tried;
    }
    scores += say * voters.held_out;
    for (float& vote : voters.votes) vote *= say * best.scale;
    model.neurons->classes = std::move(voters.classes);
    model.neurons->votes = std::move(voters.votes);
  }
  model.linear = quantise_layer(best.scale * Matrix::Identity(set.outputs(), set.outputs()), best.shifts);
  co_return (best.scale * scores).colwise() + best.shifts;
}

}  // namespace midfea
