#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "core/base/host.hpp"
#include "core/base/task.hpp"
#include "core/train/convnet/network.hpp"

namespace midfea::convnet {

// Multinomial logistic regression on a network's output.
struct Softmax {
  int classes = 0;
  std::vector<float> weights;  // by class, then in the order of the output's values; empty means start from zero
  std::vector<float> biases;
};

struct Examples {
  std::size_t count = 0;
  // Writes an input, of the same shape every time, and returns its class. `random` is for jitter, and differs from
  // epoch to epoch. It is called from several threads.
  std::function<int(std::size_t index, Random& random, Tensor& input)> load;
};

struct FineTuningOptions {
  int epochs = 5;
  int batch = 16;
  float rate = 0.002F;      // Adam's step, as a share of a typical weight; it falls to zero over the run
  float head_rate = 0.02F;  // the same for the softmax
  float dropout = 0;        // the share of the network's outputs that each example hides from the softmax
};

// Trains every stage and the softmax on cross-entropy, and gives each epoch's mean loss. Its state goes to `save` now
// and then, and a state from the same run in `resume` continues it exactly.
struct Checkpoints {
  std::function<void(std::span<const std::uint8_t>)> save;
  std::vector<std::uint8_t> resume;
};
Task<std::vector<float>> fine_tune(Network& network, Softmax& softmax, const Examples& examples,
                                   FineTuningOptions options, std::uint64_t seed, const Host& host,
                                   Checkpoints checkpoints = {});

}  // namespace midfea::convnet
