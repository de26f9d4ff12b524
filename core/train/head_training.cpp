#include "core/train/head_training.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/train/dual_descent.hpp"
#include "core/train/feature_space.hpp"
#include "core/train/neuron_selectivity.hpp"

namespace midfea {
namespace {

using Eigen::placeholders::all;

struct NeuronHead {
  Affine encoder;
  Matrix decoder;
  std::vector<std::uint16_t> classes;
  Affine linear;

  Matrix activations(const Matrix& inputs) const { return 1 / (1 + (-encoder.apply(inputs).array()).min(60).exp()); }
  Matrix outputs(const Matrix& inputs) const { return linear.apply(activations(inputs)); }
};

HeadInputs subset(const HeadInputs& inputs, const std::vector<int>& positions) {
  return {pick(inputs.examples, positions), inputs.held_out(all, positions), inputs.seen(all, positions),
          inputs.are_scores};
}

// The NS layer wants each class's examples together.
HeadInputs by_class(const HeadInputs& inputs, std::vector<int> positions) {
  std::ranges::stable_sort(positions, {}, [&](int i) { return inputs.examples[i].kind; });
  return subset(inputs, positions);
}

HeadInputs joined(const HeadInputs& inputs, const TaughtScores& taught) {
  Examples examples = inputs.examples;
  examples.insert(examples.end(), taught.examples.begin(), taught.examples.end());
  Matrix scores(taught.scores.rows(), examples.size());
  scores << inputs.held_out, taught.scores;
  std::vector<int> positions(examples.size());
  std::iota(positions.begin(), positions.end(), 0);
  return by_class({examples, scores, scores, true}, positions);
}

// A linear SVM that is regularised towards `prior`, not towards zero.
Affine fit_svm(Affine prior, const Matrix& inputs, const TrainingSet& set, const Examples& examples) {
  const float scale = 1 / (inputs.colwise().squaredNorm().mean() + 1e-9F);
  const Matrix gram = scale * transposed_times(inputs, inputs);
  // A cost of 1 for each sample, however many copies it has.
  const float cost = count_samples(examples) / static_cast<float>(examples.size());
  DualProblem problem(Loss::squared_hinge, set.targets(examples), cost * set.balance(examples));
  problem.scores = prior.apply(inputs).transpose();
  Random random(0);
  for (int sweep = 0; sweep < 10 && problem.sweep(gram, random) > dual_tolerance;) ++sweep;
  prior.weights += scale * times(inputs, problem.duals).transpose();
  return prior;
}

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

// Each neuron votes for its class, scaled so that a typical right answer scores 1 and silence -1.
Affine vote(const std::vector<std::uint16_t>& classes, const Matrix& activations, const TrainingSet& set,
            const Examples& examples) {
  const Vector balance = set.balance(examples);
  Matrix votes = Matrix::Zero(set.kinds, activations.rows());
  for (int neuron = 0; neuron < classes.size(); ++neuron) votes(classes[neuron], neuron) = 1;
  float typical = 1e-6F;
  for (int i = 0; i < examples.size(); ++i) typical += balance[i] * votes.row(examples[i].kind).dot(activations.col(i));
  return {votes * 2 * examples.size() / typical, -Vector::Ones(set.kinds)};
}

Task<NeuronHead> fit_neurons(const HeadInputs& inputs, int neurons, const TrainingSet& set, const Recipe& recipe,
                             const Host& host) {
  const Examples& examples = inputs.examples;
  std::vector<int> counts(set.kinds);
  for (const Example& example : examples) ++counts[example.kind];
  std::erase(counts, 0);

  // Over class scores the encoder can start as the classifier itself. It then moves away only as far as there are
  // samples to justify, because a square matrix of weights is soon overfitted.
  const bool guided = inputs.are_scores && !set.is_regression() && counts.size() == set.kinds && neurons >= set.kinds &&
                      recipe.neurons.start == NeuronRecipe::Start::classes;
  Vector mean = inputs.seen * set.balance(examples) / examples.size();
  Matrix classifier;
  float pace = 1;
  if (guided) {
    const auto kinds = static_cast<float>(set.kinds);
    mean.setConstant(mean.mean());
    classifier = (Matrix::Identity(set.kinds, set.kinds).array() - 1 / kinds).matrix().colwise().normalized();
    pace = 0.4F * count_samples(examples) / (count_samples(examples) + 40 * kinds * kinds);
  }
  const float scale = 1 / ((inputs.seen.colwise() - mean).colwise().norm().mean() + 1e-3F);
  NeuronSolver solver(scale * (inputs.seen.colwise() - mean), counts, recipe.neurons, host);
  solver.start(neurons, recipe.seed, classifier);
  co_await solver.solve(pace);

  const Matrix weights = scale * solver.encoder.leftCols(mean.size());
  const Matrix activations = solver.encode(scale * (inputs.held_out.colwise() - mean));
  // The encoder's outputs settle it for a neuron that row sparsity has silenced.
  NeuronHead head{{weights, solver.encoder.col(mean.size()) - weights * mean},
                  solver.decoder,
                  favourite_classes(solver.activations + 1e-3F * activations, set, examples)};
  if (set.is_regression()) {
    head.linear = fit_regressor(activations, set, examples);
  } else {
    head.linear = fit_svm(vote(head.classes, activations, set, examples), activations, set, examples);
    calibrate(head.linear, activations, set, examples);
  }
  co_return head;
}

// Fits each candidate on some folds and scores it on the others.
Task<int> choose_neurons(const HeadInputs& inputs, const TrainingSet& set, const Recipe& recipe, const Host& host) {
  const NeuronRecipe& neurons = recipe.neurons;
  if (neurons.total > 0) co_return neurons.total;
  if (neurons.per_class > 0) co_return std::min(neurons.per_class * set.kinds, NeuronRecipe::most_neurons);
  std::vector<int> fitting, checking;
  for (int i = 0; i < inputs.examples.size(); ++i) {
    const int part = inputs.examples[i].placement.part;
    (part >= 0 && part % 3 == 1 ? checking : fitting).push_back(i);
  }
  int best = 2 * set.kinds;
  // With many classes the search costs more than it has been seen to gain.
  if (!recipe.adapt || set.kinds > 30 || checking.size() < 5 * set.kinds || fitting.size() < 5 * set.kinds)
    co_return best;
  const HeadInputs fitted = subset(inputs, fitting), checked = subset(inputs, checking);
  float best_loss = INFINITY;
  for (const int per_class : {2, 4, 8}) {
    const NeuronHead head = co_await fit_neurons(fitted, per_class * set.kinds, set, recipe, host);
    const float loss = mean_loss(head.outputs(checked.held_out), set, checked.examples);
    if (loss > 0.97F * best_loss) break;
    best_loss = loss;
    best = per_class * set.kinds;
  }
  co_return best;
}

bool loses_a_class(const Matrix& outputs, const TaughtScores& taught) {
  Eigen::ArrayXi known = Eigen::ArrayXi::Zero(outputs.rows()), lost = known;
  for (int i = 0; i < taught.examples.size(); ++i) {
    const int kind = taught.examples[i].kind;
    if (taught.scores(kind, i) < taught.scores.col(i).maxCoeff()) continue;
    ++known[kind];
    if (outputs(kind, i) < outputs.col(i).maxCoeff()) ++lost[kind];
  }
  return (4 * lost > known).any();
}

// Held-out scores that say nothing, or the opposite of the truth, can teach a head to overrule the basis even on the
// pictures that it was taught.
bool forgets(const NeuronHead& head, const TaughtScores& taught, const HeadInputs& inputs, const TrainingSet& set) {
  if (taught.examples.empty()) return false;
  const Matrix outputs = head.outputs(taught.scores);
  if (!set.is_regression()) return loses_a_class(outputs, taught);
  return mean_loss(outputs, set, taught.examples) > mean_loss(head.outputs(inputs.held_out), set, inputs.examples);
}

}  // namespace

Task<> train_head(HeadInputs inputs, TaughtScores taught, const TrainingSet& set, const Recipe& recipe,
                  const Host& host, format::ModelSpec& model) {
  const int most = set.is_regression() ? 2000 : std::clamp(60 * set.kinds, 600, 4000);
  inputs = by_class(inputs, even_subset(inputs.examples, set.kinds, std::max(most, 8 * set.kinds), recipe.seed));

  Affine linear{Matrix::Identity(set.kinds, set.kinds), Vector::Zero(set.kinds)};
  if (recipe.neurons.enabled) {
    const int neurons = co_await choose_neurons(inputs, set, recipe, host);
    NeuronHead head = co_await fit_neurons(inputs, neurons, set, recipe, host);
    // First with the taught pictures among the held-out ones, which keeps what those say of the other classes.
    for (const bool alone : {false, true}) {
      if (!forgets(head, taught, inputs, set)) break;
      const HeadInputs mixed = joined(alone ? subset(inputs, {}) : inputs, taught);
      head = co_await fit_neurons(mixed, neurons, set, recipe, host);
      if (set.is_regression()) continue;
      calibrate(head.linear, head.activations(inputs.held_out), set, inputs.examples, Shifts::none);
    }
    model.neurons = std::make_unique<format::NeuronSelectivitySpec>();
    model.neurons->encoder = quantise_layer(head.encoder.weights, head.encoder.biases);
    model.neurons->decoder = quantise_layer(head.decoder, Vector::Zero(head.decoder.rows()));
    model.neurons->classes = std::move(head.classes);
    linear = std::move(head.linear);
  } else if (set.is_regression()) {
    linear = fit_regressor(inputs.held_out, set, inputs.examples);
  } else {
    calibrate(linear, inputs.held_out, set, inputs.examples);
  }
  model.linear = quantise_layer(linear.weights, linear.biases);
}

}  // namespace midfea
