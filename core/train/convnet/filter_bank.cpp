#include "core/train/convnet/filter_bank.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/features/convnet/column_layout.hpp"
#include "core/features/convnet/mean_pooling.hpp"
#include "core/features/convnet/network_check.hpp"
#include "core/math/maps.hpp"
#include "core/train/convnet/line_products.hpp"

namespace midfea::convnet {
namespace {

// Output positions that are worked on together, few enough to stay in the cache.
constexpr int band_positions = 768;

// Some rows of the output, and a run of inputs with all the maps that read it. That is one dense matrix product:
// outputs (maps × positions) = weights (maps × taps) × columns (taps × positions).
class Band {
 public:
  template <typename Visit>
  static void for_each(const FilterBank& bank, Shape output, Visit visit) {
    if (output.area() == 0) return;
    thread_local Band band;
    band.bank_ = &bank;
    band.run_ = bank.fan_in == bank.inputs ? bank.inputs : table_run;
    const int rows = std::max(1, band_positions / output.width);
    for (band.first_input_ = 0; band.first_input_ < bank.inputs; band.first_input_ += band.run_) {
      for (band.top_ = 0; band.top_ < output.height; band.top_ += rows) {
        band.plan({bank.size, bank.step, std::min(rows, output.height - band.top_), output.width});
        visit(band);
      }
    }
  }

  Lines columns;
  Lines outputs;

  int length() const { return round_up(positions(), line_multiple); }
  void read_input(const Tensor& input) {
    pair_input(input, [](float value, float& copy) { copy = value; });
  }
  void add_to_input(Tensor& input) {
    pair_input(input, [](float& value, float copy) { value += copy; });
  }
  void read_output(const Tensor& output) {
    for (const Lines::Line line : outputs.lines) {
      std::copy_n(output.row(map_of(line), top_), positions(), &outputs.values[line.start]);
    }
  }
  void add_to_output(Tensor& output) const {
    for (const Lines::Line line : outputs.lines) {
      float* row = output.row(map_of(line), top_);
      std::transform(row, row + positions(), &outputs.values[line.start], row, std::plus());
    }
  }

 private:
  int positions() const { return layout_.height * layout_.width; }
  int map_of(Lines::Line output) const { return output.weight / bank_->filter_length(); }

  // Both matrices start as zeros.
  void plan(ColumnLayout layout) {
    layout_ = layout;
    columns.lines.clear();
    for (int y = 0; y < layout.size; ++y) {
      for (int x = 0; x < layout.size; ++x) columns.lines.push_back({layout.offset(x, y), y * layout.size + x});
    }
    const int area = bank_->kernel_area();
    for (int tap = area; tap < run_ * area; ++tap) {
      columns.lines.push_back({columns.lines[tap - area].start + layout.length(), tap});
    }
    columns.values.assign(run_ * layout.length() + line_multiple, 0);
    outputs.lines.clear();
    for (int i = 0; i < bank_->sources.size(); i += run_) {
      if (bank_->sources[i] != first_input_) continue;
      outputs.lines.push_back({static_cast<int>(outputs.lines.size()) * length(), i * area});
    }
    outputs.values.assign(outputs.lines.size() * length(), 0);
  }

  template <typename Input, typename Pair>
  void pair_input(Input& input, Pair pair) {
    for (int i = 0; i < run_; ++i) {
      auto* first = input.row(first_input_ + i, top_ * layout_.step);
      float* copy = &columns.values[i * layout_.length()];
      for (int x = 0; x < layout_.size; ++x) layout_.pair_column(x, first, input.width, copy, pair);
    }
  }

  const FilterBank* bank_ = nullptr;
  ColumnLayout layout_{};
  int first_input_ = 0;
  int run_ = 0;
  int top_ = 0;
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
  for (int map = 0; map < maps; ++map) {
    const float scale = 1 / std::sqrt(energy_of(filter(map)) + 1e-30F);
    for (float& weight : filter(map)) weight *= scale;
  }
}

Shape FilterBank::output_shape(Shape input) const { return window_positions(input, maps, size, step); }

float mean_of(std::span<const float> values) { return std::reduce(values.begin(), values.end()) / values.size(); }

float energy_of(std::span<const float> values) {
  float sum = 0;
#pragma clang loop vectorize(enable)
  for (const float value : values) sum += value * value;
  return sum;
}

void correlate(const FilterBank& bank, const Tensor& input, Tensor& output) {
  output.reset(bank.output_shape(input));
  Band::for_each(bank, output, [&](Band& band) {
    band.read_input(input);
    add_weighted_lines(bank.weights.data(), band.columns, band.length(), band.outputs);
    band.add_to_output(output);
  });
}

void convolve(const FilterBank& bank, const Tensor& output, Shape input_shape, Tensor& input) {
  input.reset(input_shape);
  Band::for_each(bank, output, [&](Band& band) {
    band.read_output(output);
    add_weighted_lines(bank.weights.data(), band.outputs, band.length(), band.columns);
    band.add_to_input(input);
  });
}

void add_weight_gradient(const FilterBank& bank, const Tensor& input, const Tensor& output, std::span<float> gradient) {
  Band::for_each(bank, output, [&](Band& band) {
    band.read_input(input);
    band.read_output(output);
    add_line_products(band.outputs, band.columns, band.length(), gradient.data());
  });
}

}  // namespace midfea::convnet
