#include "core/train/convnet/filter_bank.hpp"

#include <Eigen/Core>
#include <algorithm>

#include "core/features/convnet/mean_pooling.hpp"
#include "core/features/convnet/network_check.hpp"

namespace midfea::convnet {
namespace {

using Rows = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Vector = Eigen::Map<Eigen::RowVectorXf>;
using ConstVector = Eigen::Map<const Eigen::RowVectorXf>;

// Windows are unfolded this many at a time, so that they stay in the cache.
constexpr int band_positions = 768;

// Some rows of the output, and a run of inputs with all the maps that read it: one dense matrix product.
class Block {
 public:
  template <typename Visit>
  static void for_each(const FilterBank& bank, Shape output, Visit visit) {
    if (output.area() == 0) return;
    thread_local Block block;
    block.bank_ = &bank;
    block.width_ = output.width;
    block.run_ = bank.fan_in == bank.inputs ? bank.inputs : table_run;
    const int band = std::max(1, band_positions / output.width);
    for (block.first_input_ = 0; block.first_input_ < bank.inputs; block.first_input_ += block.run_) {
      block.connections_.clear();
      for (int i = 0; i < bank.sources.size(); i += block.run_) {
        if (bank.sources[i] == block.first_input_) block.connections_.push_back(i);
      }
      if (block.connections_.empty()) continue;
      for (block.top_ = 0; block.top_ < output.height; block.top_ += band) {
        block.height_ = std::min(band, output.height - block.top_);
        visit(block);
      }
    }
  }

  // The block's three matrices, with unspecified contents: outputs = kernels × windows.
  Eigen::Map<Rows> kernels() { return sized(kernels_, maps(), taps()); }
  Eigen::Map<Rows> windows() { return sized(windows_, taps(), positions()); }
  Eigen::Map<Rows> outputs() { return sized(outputs_, maps(), positions()); }

  Eigen::Map<Rows> read_kernels() {
    for (int i = 0; i < maps(); ++i) kernels().row(i) = ConstVector(bank_->weights.data() + weight_index(i), taps());
    return kernels();
  }
  void add_kernels_to(std::span<float> weights) {
    for (int i = 0; i < maps(); ++i) Vector(weights.data() + weight_index(i), taps()) += kernels().row(i);
  }
  Eigen::Map<Rows> read_outputs(const Tensor& output) {
    for (int i = 0; i < maps(); ++i) outputs().row(i) = ConstVector(output.row(map(i), top_), positions());
    return outputs();
  }
  void add_outputs_to(Tensor& output) {
    for (int i = 0; i < maps(); ++i) Vector(output.row(map(i), top_), positions()) += outputs().row(i);
  }
  Eigen::Map<Rows> read_windows(const Tensor& input) {
    pair_windows(input, [](const float& value, float& unfolded) { unfolded = value; });
    return windows();
  }
  void add_windows_to(Tensor& input) {
    pair_windows(input, [](float& value, const float& unfolded) { value += unfolded; });
  }

 private:
  int maps() const { return static_cast<int>(connections_.size()); }
  int taps() const { return run_ * bank_->kernel_area(); }
  int positions() const { return height_ * width_; }
  int map(int i) const { return connections_[i] / bank_->fan_in; }
  int weight_index(int i) const { return connections_[i] * bank_->kernel_area(); }

  static Eigen::Map<Rows> sized(std::vector<float>& memory, Eigen::Index rows, Eigen::Index columns) {
    if (memory.size() < rows * columns) memory.resize(rows * columns);
    return {memory.data(), rows, columns};
  }

  template <typename Input, typename Pair>
  void pair_windows(Input& input, Pair pair) {
    const int step = bank_->step;
    const int size = bank_->size;
    const int width = width_;
    float* unfolded = windows().data();
    for (int tap = 0; tap < taps(); ++tap) {
      auto* row = input.row(first_input_ + tap / (size * size), top_ * step + tap / size % size) + tap % size;
      for (int y = 0; y < height_; ++y, unfolded += width) {
        auto* values = row + y * step * input.width;
        // Rows are short, so the compiler's wide unrolled loop would never be entered.
#pragma clang loop vectorize(assume_safety) interleave(disable)
        for (int x = 0; x < width; ++x) pair(values[x * step], unfolded[x]);
      }
    }
  }

  const FilterBank* bank_ = nullptr;
  int first_input_ = 0;
  int run_ = 0;
  int top_ = 0;
  int height_ = 0;
  int width_ = 0;
  std::vector<int> connections_;  // indices into the table
  std::vector<float> kernels_;
  std::vector<float> windows_;
  std::vector<float> outputs_;
};

}  // namespace

FilterBank FilterBank::random(int inputs, int maps, int fan_in, int size, Random& random) {
  FilterBank bank{.inputs = inputs, .maps = maps, .fan_in = fan_in, .size = size};
  const int run = fan_in == inputs ? inputs : table_run;
  std::vector<int> uses(inputs / run);
  for (int map = 0; map < maps; ++map) {
    std::vector<int> runs = random.permutation(uses.size());
    std::ranges::stable_sort(runs, {}, [&](int index) { return uses[index]; });
    runs.resize(fan_in / run);
    std::ranges::sort(runs);
    for (const int index : runs) {
      ++uses[index];
      for (int i = 0; i < run; ++i) bank.sources.push_back(index * run + i);
    }
  }
  bank.weights.resize(bank.sources.size() * bank.kernel_area());
  for (float& weight : bank.weights) weight = random.normal();
  bank.normalise();
  return bank;
}

void FilterBank::normalise() {
  for (int map = 0; map < maps; ++map) Vector(filter(map).data(), filter_length()).normalize();
}

Shape FilterBank::output_shape(Shape input) const { return window_positions(input, maps, size, step); }

void correlate(const FilterBank& bank, const Tensor& input, Tensor& output) {
  output.reset(bank.output_shape(input));
  Block::for_each(bank, output, [&](Block& block) {
    block.outputs().noalias() = block.read_kernels() * block.read_windows(input);
    block.add_outputs_to(output);
  });
}

void convolve(const FilterBank& bank, const Tensor& output, Shape input_shape, Tensor& input) {
  input.reset(input_shape);
  Block::for_each(bank, output, [&](Block& block) {
    block.windows().noalias() = block.read_kernels().transpose() * block.read_outputs(output);
    block.add_windows_to(input);
  });
}

void add_weight_gradient(const FilterBank& bank, const Tensor& input, const Tensor& output, std::span<float> gradient) {
  Block::for_each(bank, output, [&](Block& block) {
    block.kernels().noalias() = block.read_outputs(output) * block.read_windows(input).transpose();
    block.add_kernels_to(gradient);
  });
}

}  // namespace midfea::convnet
