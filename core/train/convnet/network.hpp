#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/features/convnet/contrast_normalisation.hpp"
#include "core/features/convnet/tensor.hpp"
#include "core/format/model_generated.h"
#include "core/math/random.hpp"
#include "core/train/convnet/filter_bank.hpp"

namespace midfea::convnet {

struct StageLayout {
  int maps = 64;
  int size = 9;
  int step = 1;
  int fan_in = 1;
  int pool = 10;
  int stride = 5;
  format::ConvEncoder encoder = format::ConvEncoder::tanh;
  format::ConvContrast contrast{9, 0};
};

// One stage in floating point, for training. convnet.fbs describes the fields.
struct Stage {
  StageLayout layout;
  FilterBank filters;
  std::vector<float> biases;
  std::vector<float> gains;
  std::vector<float> thresholds;

  FilterBank dictionary;  // empty unless the stage was learned by sparse coding
  float sparsity = 0;
  std::vector<float> losses;

  static Stage random(int inputs, const StageLayout& layout, Random& random);
  // The same shape with every parameter zero, to hold a gradient.
  Stage zeroed() const;
  // Filters, biases, gains and thresholds.
  std::vector<std::span<float>> parameters();
  // After a step: a threshold may not be negative, and shrinkage needs a positive beta.
  void constrain();
  Shape output_shape(Shape input) const;
};

// What a forward pass leaves for the backward pass.
struct StageTrace {
  Tensor responses;   // of the filters, with their biases
  Tensor normalised;  // before pooling
  Tensor output;
  ContrastState contrast;
  Tensor gradient;
  std::vector<float> sums;
};

// The filters' responses, with their biases.
void respond(const Stage& stage, const Tensor& input, Tensor& responses);

const Tensor& forward(const Stage& stage, const Tensor& input, StageTrace& trace);

// Adds to `gradient`, and sets `input_gradient` if there is one, which may be `output_gradient` itself.
void backward(const Stage& stage, const Tensor& input, StageTrace& trace, const Tensor& output_gradient,
              Stage& gradient, Tensor* input_gradient);

struct Network {
  format::ConvContrast contrast{9, 0};  // for normalise_picture(), whose result is the input everywhere below
  std::vector<Stage> stages;

  Shape output_shape(Shape input) const;
};

using Trace = std::vector<StageTrace>;

// With no stages, the result is the input.
const Tensor& forward(const Network& network, const Tensor& input, Trace& trace);

// Adds to `gradient`, a zeroed() copy of each stage. It uses `output_gradient` as scratch memory.
void backward(const Network& network, const Tensor& input, Trace& trace, Tensor& output_gradient,
              std::span<Stage> gradient);

std::unique_ptr<format::ConvFiltersSpec> quantise(const FilterBank& bank);

// The network as it is saved. A few dozen typical inputs set the range of each stage's 7-bit levels.
format::ConvNetworkSpec quantise(const Network& network, std::span<const Tensor> inputs);

}  // namespace midfea::convnet
