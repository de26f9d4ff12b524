#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "core/base/host.hpp"
#include "core/base/task.hpp"
#include "core/train/convnet/options.hpp"
#include "core/train/convnet/training_state.hpp"

namespace midfea::convnet {

struct Examples {
  std::span<const int> labels;
  // Called from several threads. `random` is for jitter, and differs from epoch to epoch.
  std::function<void(std::size_t index, Random& random, Tensor& input)> load;
};

// One example's way through the network and back.
struct Backpropagation {
  Trace trace;
  Tensor flow;

  // Returns the cross-entropy, and adds to `gradient`. The softmax's own gradient is `features` × `errors`.
  float run(const TrainingState& state, const Tensor& input, int label, float dropout, Random& random,
            std::span<Stage> gradient, std::span<float> features, std::span<float> errors);
};

// Trains every stage and the softmax on cross-entropy, from step `state.steps` on. It calls `save` now and then.
Task<> fine_tune(TrainingState& state, Examples examples, FineTuningOptions options, std::uint64_t seed,
                 const Host& host, std::function<void()> save);

}  // namespace midfea::convnet
