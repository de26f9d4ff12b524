#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/train/convnet/adam.hpp"
#include "core/train/convnet/network.hpp"
#include "core/train/convnet/softmax.hpp"

namespace midfea::convnet {

// All that a run needs to carry on exactly where it stopped.
struct TrainingState {
  explicit TrainingState(Network start);

  Network network;
  std::size_t stages_learned = 0;
  Softmax softmax;
  std::vector<Adam> optimisers;  // one for each array of parameters()
  std::size_t steps = 0;

  // Each stage's, then the softmax's weights and biases.
  std::vector<std::span<float>> parameters();

  // `run` stands for the data and the settings. A checkpoint of another run, or a damaged one, changes nothing.
  std::vector<std::uint8_t> checkpoint(std::uint64_t run);
  void resume(std::span<const std::uint8_t> checkpoint, std::uint64_t run);
};

// Mixes bytes into a fingerprint.
std::uint64_t fingerprint(std::uint64_t so_far, std::span<const std::byte> bytes);

}  // namespace midfea::convnet
