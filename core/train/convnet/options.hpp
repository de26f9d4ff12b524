#pragma once

#include <array>
#include <cstddef>

#include "core/train/convnet/dictionary_learning.hpp"
#include "core/train/settings.hpp"

namespace midfea::convnet {

// For when there are no classes to validate on.
inline constexpr float usual_sparsity = 0.5F;

struct FineTuningOptions {
  int epochs = 6;
  float rate = 0.02F;    // Adam's first step, as a share of a typical weight
  float dropout = 0.5F;  // the share of the features that each example hides from the softmax
  float jitter = 1;
};

struct StageOptions {
  StageLayout layout;
  SparseCodingOptions coding;  // a sparsity of 0 is chosen by validation
};

// The initial values are the paper's network for Caltech-101. declare() says what each means.
struct ConvnetOptions {
  // A letter for each stage: U learns by sparse coding, and R stays random. A + then trains with labels.
  enum class Training { u, u_tuned, uu, uu_tuned, r, r_tuned, rr, rr_tuned };

  Training training = Training::uu_tuned;
  format::ConvEncoder encoder = format::ConvEncoder::tanh;
  Inference inference = Inference::coordinate_descent;
  bool patches = false;
  int sparsity_trials = 4;
  std::array<StageOptions, 2> stages = {
      {{{}, {.sparsity = 0, .samples = 3000}},
       {{.maps = 256, .fan_in = 16, .pool = 6, .stride = 4}, {.sparsity = 0, .samples = 640, .crop = 20}}}};
  FineTuningOptions fine_tuning;

  bool tunes() const { return static_cast<int>(training) % 2 == 1; }
  std::size_t depth() const { return 1 + static_cast<int>(training) / 2 % 2; }
  bool codes_sparsely() const { return training < Training::r; }
  bool reads_labels() const {
    return tunes() ||
           (codes_sparsely() && (stages[0].coding.sparsity == 0 || stages[depth() - 1].coding.sparsity == 0));
  }

  // The settings refer to this object.
  void declare(Settings& settings);
};

}  // namespace midfea::convnet
