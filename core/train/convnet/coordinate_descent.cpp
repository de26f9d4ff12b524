#include "core/train/convnet/coordinate_descent.hpp"

#include <algorithm>
#include <cmath>
#include <xsimd/xsimd.hpp>

namespace midfea::convnet {
namespace {

using Floats = xsimd::batch<float>;

template <typename Value>
Value shrink(Value beta, Value threshold) {
  return beta - xsimd::min(xsimd::max(beta, -threshold), threshold);
}

// Adds `scale` times a column of S to one position's β, and returns the largest change that the position then offers.
float adjust(float* beta, const float* code, const float* similarity, float scale, float threshold, int depth) {
  Floats largest(0.F);
  for (int k = 0; k < depth; k += Floats::size) {
    const Floats value =
        xsimd::fma(Floats(scale), Floats::load_unaligned(similarity + k), Floats::load_unaligned(beta + k));
    value.store_unaligned(beta + k);
    largest = xsimd::max(largest, xsimd::abs(shrink(value, Floats(threshold)) - Floats::load_unaligned(code + k)));
  }
  return xsimd::reduce_max(largest);
}

int index_of_largest(std::span<const float> values) {
  return static_cast<int>(std::ranges::max_element(values) - values.begin());
}

}  // namespace

void CoordinateDescent::set_dictionary(const FilterBank& dictionary) {
  dictionary_ = dictionary;
  span_ = 2 * dictionary.size - 1;
  depth_ = (dictionary.maps + Floats::size - 1) / Floats::size * Floats::size;
  const std::size_t column = std::size_t{1} * span_ * span_ * depth_;
  similarity_.assign(dictionary.maps * column, 0);
  for (int input = 0; input < dictionary.inputs; ++input) add_similarities(input);
  // A value's β leaves out its own contribution, so a step must not move it.
  const int centre = span_ * span_ / 2;
  for (int map = 0; map < dictionary.maps; ++map) similarity_[map * column + centre * depth_ + map] = 0;
}

// Two filters overlap only through the inputs that both read.
void CoordinateDescent::add_similarities(int input) {
  const int size = dictionary_.size;
  FilterBank kernels{.inputs = 1, .fan_in = 1, .size = size};
  std::vector<int> owners;
  for (std::size_t i = 0; i < dictionary_.sources.size(); ++i) {
    if (dictionary_.sources[i] != input) continue;
    owners.push_back(static_cast<int>(i / dictionary_.fan_in));
    const float* kernel = dictionary_.weights.data() + i * size * size;
    kernels.weights.insert(kernels.weights.end(), kernel, kernel + size * size);
  }
  kernels.maps = static_cast<int>(owners.size());
  kernels.sources.resize(kernels.maps);

  Tensor padded({1, 3 * size - 2, 3 * size - 2});
  Tensor overlaps;
  const std::size_t offsets = std::size_t{1} * span_ * span_;
  for (int a = 0; a < kernels.maps; ++a) {
    for (int y = 0; y < size; ++y) {
      std::copy_n(&kernels.filter(a)[y * size], size, padded.row(0, size - 1 + y) + size - 1);
    }
    correlate(kernels, padded, overlaps);
    for (std::size_t offset = 0; offset < offsets; ++offset) {
      float* sums = &similarity_[(owners[a] * offsets + offset) * depth_];
      for (int b = 0; b < kernels.maps; ++b) sums[owners[b]] += overlaps.values[b * offsets + offset];
    }
  }
}

void CoordinateDescent::update(int map, int y, int x, float change) {
  const int reach = dictionary_.size - 1;
  const int width = largest_.width;
  const int left = std::max(0, x - reach);
  const int right = std::min(width - 1, x + reach);
  for (int v = std::max(0, y - reach); v <= std::min(largest_.height - 1, y + reach); ++v) {
    float* largest = largest_.row(0, v);
    const std::size_t row = (std::size_t{1} * map * span_ + v - y + reach) * span_;
    for (int u = left; u <= right; ++u) {
      const std::size_t at = (std::size_t{1} * v * width + u) * depth_;
      const float* similarity = &similarity_[(row + u - x + reach) * depth_];
      largest[u] = adjust(&beta_[at], &code_[at], similarity, -change, threshold_, depth_);
    }
    row_largest_[v] = *std::max_element(largest, largest + width);
  }
}

std::size_t CoordinateDescent::solve(const CodingProblem& problem, float tolerance, std::size_t most_steps,
                                     Tensor& code) {
  // The pull adds to each value's curvature. With β divided by that, a value's optimum is a plain shrinkage.
  const float scale = problem.prediction ? 1 / (1 + problem.pull) : 1;
  threshold_ = problem.sparsity * scale;
  correlate(dictionary_, problem.target, code);
  const std::size_t area = code.area();
  beta_.assign(area * depth_, 0);
  code_.assign(area * depth_, 0);
  largest_.reset({1, code.height, code.width});
  row_largest_.assign(code.height, 0);
  for (std::size_t at = 0; at < area; ++at) {
    float* beta = &beta_[at * depth_];
    for (int map = 0; map < code.maps; ++map) {
      const float pulled = problem.prediction ? problem.pull * problem.prediction->values[map * area + at] : 0;
      beta[map] = (code.values[map * area + at] + pulled) * scale;
    }
    largest_.values[at] = adjust(beta, code_.data(), similarity_.data(), 0, threshold_, depth_);
    row_largest_[at / code.width] = std::max(row_largest_[at / code.width], largest_.values[at]);
  }

  std::size_t steps = 0;
  for (; steps < most_steps; ++steps) {
    const int y = index_of_largest(row_largest_);
    if (row_largest_[y] <= tolerance) break;
    const int x = index_of_largest({largest_.row(0, y), static_cast<std::size_t>(code.width)});
    const std::size_t at = (std::size_t{1} * y * code.width + x) * depth_;
    const auto optimum = [&](int map) { return shrink(beta_[at + map], threshold_); };
    int map = 0;
    while (map + 1 < code.maps && std::abs(optimum(map) - code_[at + map]) < row_largest_[y]) ++map;
    const float change = optimum(map) - code_[at + map];
    code_[at + map] = optimum(map);
    update(map, y, x, change * scale);
  }

  for (int map = 0; map < code.maps; ++map) {
    for (std::size_t at = 0; at < area; ++at) code.values[map * area + at] = code_[at * depth_ + map];
  }
  return steps;
}

}  // namespace midfea::convnet
