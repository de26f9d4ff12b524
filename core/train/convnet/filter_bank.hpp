#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/features/convnet/tensor.hpp"
#include "core/math/random.hpp"

namespace midfea::convnet {

// Square kernels behind a connection table. It serves as an encoder's filters and as a dictionary.
struct FilterBank {
  int inputs = 0;
  int maps = 0;
  int fan_in = 0;
  int size = 0;
  int step = 1;                        // from one window to the next
  std::vector<std::uint16_t> sources;  // for each map, the fan_in inputs that it reads, in rising order
  std::vector<float> weights;          // by map, then source, row and column

  // Gaussian filters of unit length, and a random table that reads every input about equally often. Unless the
  // table is dense, `inputs` and `fan_in` are multiples of table_run.
  static FilterBank random(int inputs, int maps, int fan_in, int size, Random& random);

  int kernel_area() const { return size * size; }
  int filter_length() const { return fan_in * kernel_area(); }
  std::span<float> filter(int map) { return std::span(weights).subspan(map * filter_length(), filter_length()); }
  std::span<const float> filter(int map) const { return const_cast<FilterBank*>(this)->filter(map); }
  void normalise();
  Shape output_shape(Shape input) const;
};

float mean_of(std::span<const float> values);
// The sum of squares.
float energy_of(std::span<const float> values);

// output[k](y, x) = sum of filter k times the input's window at (y, x), without padding.
void correlate(const FilterBank& bank, const Tensor& input, Tensor& output);

// The adjoint of correlate(): the gradient of its input, and also the picture that a dictionary makes of a code.
void convolve(const FilterBank& bank, const Tensor& output, Shape input_shape, Tensor& input);

// Adds the gradient of correlate()'s weights, given the gradient of its output.
void add_weight_gradient(const FilterBank& bank, const Tensor& input, const Tensor& output, std::span<float> gradient);

}  // namespace midfea::convnet
