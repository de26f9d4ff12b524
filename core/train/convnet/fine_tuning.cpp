#include "core/train/convnet/fine_tuning.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/heads/head.hpp"

namespace midfea::convnet {
namespace {

constexpr std::size_t minibatch = 16;
constexpr std::size_t steps_between_saves = 64;
constexpr float warm_up_steps = 20;

float root_mean_square(std::span<const float> values) { return std::sqrt(energy_of(values) / values.size()); }

// Sums in a fixed order, so that the result does not depend on the threads.
void gather(std::span<Stage> part, std::span<Stage> total) {
  for (std::size_t stage = 0; stage < part.size(); ++stage) {
    const auto from = part[stage].parameters();
    const auto to = total[stage].parameters();
    for (std::size_t array = 0; array < from.size(); ++array) {
      for (std::size_t i = 0; i < from[array].size(); ++i) to[array][i] += std::exchange(from[array][i], 0.F);
    }
  }
}

void descend(TrainingState& state, std::span<Stage> gradient, const Matrix& features, const Matrix& errors,
             float rate) {
  auto optimiser = state.optimisers.begin();
  const auto step = [&](std::span<float> values, std::span<float> slope, float typical) {
    optimiser++->step(values, slope, rate * typical, state.steps);
  };
  for (std::size_t i = 0; i < gradient.size(); ++i) {
    Stage& stage = state.network.stages[i];
    const float weight = root_mean_square(stage.filters.weights);
    step(stage.filters.weights, gradient[i].filters.weights, weight);
    step(stage.biases, gradient[i].biases, weight);
    step(stage.gains, gradient[i].gains, root_mean_square(stage.gains) / 10);
    step(stage.thresholds, gradient[i].thresholds, weight);
    stage.constrain();
  }
  Matrix of_weights = times_transposed(features, errors);
  Vector of_biases = errors.rowwise().sum();
  const float weight = root_mean_square(state.softmax.weights);
  step(state.softmax.weights, {of_weights.data(), state.softmax.weights.size()}, weight);
  step(state.softmax.biases, {of_biases.data(), state.softmax.biases.size()}, weight);
}

}  // namespace

float Backpropagation::run(const TrainingState& state, const Tensor& input, int label, float dropout, Random& random,
                           std::span<Stage> gradient, std::span<float> features, std::span<float> errors) {
  const Softmax& softmax = state.softmax;
  const Tensor& output = forward(state.network, input, trace);
  flow.reshape(output);
  for (std::size_t i = 0; i < features.size(); ++i) {
    flow.values[i] = random.uniform() < dropout ? 0 : 1 / (1 - dropout);
    features[i] = (output.values[i] - softmax.centre[i]) * flow.values[i];
  }
  const Eigen::Map<const Matrix> weights(softmax.weights.data(), features.size(), errors.size());
  Matrix scores = transposed_times(weights, Eigen::Map<const Matrix>(features.data(), features.size(), 1));
  scores += Eigen::Map<const Vector>(softmax.biases.data(), errors.size());
  midfea::softmax({scores.data(), errors.size()});
  const float loss = -std::log(scores(label) + 1e-30F);
  scores(label) -= 1;
  std::copy_n(scores.data(), errors.size(), errors.begin());
  Eigen::Map<Vector>(flow.values.data(), features.size()).array() *= times(weights, scores).col(0).array();
  backward(state.network, input, trace, flow, gradient);
  return loss;
}

Task<> fine_tune(TrainingState& state, Examples examples, FineTuningOptions options, std::uint64_t seed,
                 const Host& host, std::function<void()> save) {
  const std::size_t count = examples.labels.size();
  const std::size_t total_steps = (count * options.epochs + minibatch - 1) / minibatch;
  std::vector<Stage> zero;
  for (const Stage& stage : state.network.stages) zero.push_back(stage.zeroed());
  std::vector<std::vector<Stage>> gradients(minibatch, zero);
  std::vector<Backpropagation> workers(std::clamp<std::size_t>(host.threads, 1, minibatch));
  const std::size_t size = state.softmax.centre.size();
  const std::size_t classes = state.softmax.biases.size();
  Matrix features(size, minibatch);
  Matrix errors(classes, minibatch);
  std::vector<int> order;
  std::size_t ordered_epoch = -1;

  while (state.steps < total_steps) {
    const std::size_t first = state.steps * minibatch;
    std::size_t chosen[minibatch];
    for (std::size_t i = 0; i < minibatch; ++i) {
      const std::size_t epoch = (first + i) / count;
      if (std::exchange(ordered_epoch, epoch) != epoch) order = Random(seed, ~epoch).permutation(count);
      chosen[i] = order[(first + i) % count];
    }
    host.parallel_for(workers.size(), [&](std::size_t worker) {
      Tensor input;
      for (std::size_t i = worker; i < minibatch; i += workers.size()) {
        Random random(seed, first + i);
        examples.load(chosen[i], random, input);
        workers[worker].run(state, input, examples.labels[chosen[i]], options.dropout, random, gradients[i],
                            {&features(0, i), size}, {&errors(0, i), classes});
      }
    });
    for (std::size_t i = 1; i < minibatch; ++i) gather(gradients[i], gradients[0]);

    const float done = static_cast<float>(state.steps++) / total_steps;
    descend(state, gradients[0], features, errors,
            options.rate * std::min(state.steps / warm_up_steps, 1.F) * (1 - done));
    if (state.steps % steps_between_saves == 0) save();
    co_yield Progress{"fine-tuning the network", done};
  }
}

}  // namespace midfea::convnet
