#include "core/model/detector/scan.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <span>
#include <utility>

#include "core/base/error.hpp"
#include "core/features/convnet/network_check.hpp"
#include "core/math/simd.hpp"

namespace midfea {
namespace {

using Weights = std::span<const std::int8_t>;

// From [output][map][place] to the kernel's [output][place][map].
std::vector<std::int8_t> maps_last(Weights weights, int maps, int places) {
  std::vector<std::int8_t> result(weights.size());
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const std::size_t within = i % (maps * places);
    result[i - within + within % places * maps + within / places] = weights[i];
  }
  return result;
}

// From rows of pixels to rows of 2 × 2 quads.
std::vector<std::int8_t> in_quads(Weights weights, int size) {
  std::vector<std::int8_t> result(weights.size());
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const std::size_t x = i % size, y = i / size;
    result[y / 2 * 2 * size + x / 2 * 4 + y % 2 * 2 + x % 2] = weights[i];
  }
  return result;
}

void cell_offsets(const Maps& maps, int columns, int rows, std::vector<int>& taps) {
  taps.clear();
  for (int cell = 0; cell < rows * columns; ++cell) {
    for (int group = 0; group < maps.shape().groups(); ++group) {
      taps.push_back(group * maps.plane() + cell / columns * maps.stride() + cell % columns);
    }
  }
}

void check_form(const format::ConvStageSpec& stage, bool first, int inputs) {
  const int reduction = first ? 2 : 1;
  const auto encoder = first ? format::ConvEncoder::linear : format::ConvEncoder::rectifier;
  check_model(stage.step == reduction && stage.pool == reduction && stage.stride == reduction &&
                  (!first || stage.size % 4 == 2) && stage.size <= 12 && stage.encoder == encoder &&
                  stage.contrast.window() == 0 && stage.fan_in == inputs && stage.biases.size() % 4 == 0 &&
                  stage.biases.size() <= 256 && (first || stage.input.zero() == 0),
              "detector network");
  for (std::size_t i = 0; i < stage.sources.size(); ++i) check_model(stage.sources[i] == i % inputs, "detector table");
}

}  // namespace

Scan::Scan(const format::DetectorSpec& spec) {
  check_model(spec.network && spec.output && !spec.network->stages.empty(), "detector");
  const format::ConvNetworkSpec& network = *spec.network;
  convnet::check_network(network);
  // Without a fixed floor, a window's score would depend on the rest of the picture.
  check_model(network.contrast.floor() > 0 && network.output.zero() == 0, "detector network");
  input_ = network.stages.front()->input;

  int maps = 1;
  int lost = 0;  // pixels of a window's side that the filters use up
  for (std::size_t i = 0; i < network.stages.size(); ++i) {
    const format::ConvStageSpec& stage = *network.stages[i];
    check_form(stage, i == 0, maps);
    const Weights weights = stage.filters->weights;
    const int inputs = std::exchange(maps, static_cast<int>(stage.biases.size()));
    const int places = stage.size * stage.size;
    const float next = (i + 1 < network.stages.size() ? network.stages[i + 1]->input : network.output).step();
    Layer& layer = layers_.emplace_back();
    layer.size = stage.size;
    layer.filters = Convolution(i == 0 ? in_quads(weights, stage.size) : maps_last(weights, inputs, places), maps);
    for (int map = 0; map < maps; ++map) {
      const float unit = stage.filters->scales[map] * stage.input.step();
      layer.scales.push_back(unit / next / (i == 0 ? 4 : 1));
      layer.biases.push_back(i == 0 ? 0 : stage.biases[map] / next);
      if (i > 0) continue;
      const Weights filter = weights.subspan(map * places, places);
      const float bias = unit > 0 ? std::clamp(stage.biases[map] / unit, -1e7F, 1e7F) : 0;
      first_offsets_.push_back(std::lrint(bias) - input_.zero() * std::reduce(filter.begin(), filter.end(), 0));
    }
    lost += i == 0 ? stage.size - 2 : (stage.size - 1) * WindowShape::stride;
  }

  cell_columns_ = (spec.window_width - lost) / WindowShape::stride;
  cell_rows_ = (spec.window_height - lost) / WindowShape::stride;
  const std::size_t cells = static_cast<std::size_t>(cell_columns_) * cell_rows_;
  // Beyond this length a sum could overflow.
  check_model(cell_columns_ > 0 && cell_rows_ > 0 && cells * maps <= 1 << 17 &&
                  cell_columns_ * WindowShape::stride + lost == spec.window_width &&
                  cell_rows_ * WindowShape::stride + lost == spec.window_height,
              "detector window");
  check_model(spec.output->weights.size() == window_outputs * cells * maps &&
                  spec.output->scales.size() == window_outputs && spec.biases.size() == window_outputs,
              "detector output");
  const std::vector<std::int8_t> output = maps_last(spec.output->weights, maps, static_cast<int>(cells));
  // The kernel makes four outputs at a time, so the one score filter runs as a filter for each of its rows.
  score_rows_ = Convolution(Weights(output).first(cells * maps), cell_rows_);
  corrections_ = Convolution(Weights(output).subspan(cells * maps), window_outputs - 1);
  output_biases_ = spec.biases;
  for (int i = 0; i < window_outputs; ++i) {
    output_scales_.push_back(spec.output->scales[i] * network.output.step());
    check_model(std::abs(output_scales_[i]) < 1e6F && std::abs(output_biases_[i]) < 1e6F, "detector output");
  }
}

// A lane holds a 2 × 2 quad of pixels, which is the first layer's step. Even and odd quads go to planes of their own,
// so that the four responses that one mean pools lie in the same lane.
void Scan::pack(const convnet::Tensor& picture, ScanScratch& scratch) const {
  constexpr int surround = WindowShape::surround;
  const int width = picture.width - 2 * surround, height = picture.height - 2 * surround;
  Maps& quads = scratch.input;
  quads.resize({width / 4, height / 2, 8});
  const int length = quads.stride() * 4;
  scratch.levels.resize(2 * length);
  const float gain = 1 / input_.step(), zero = input_.zero() + 0.5F;
  for (int y = 0; y < height; ++y) {
    const float* __restrict values = picture.row(0, y + surround) + surround;
    std::uint8_t* __restrict levels = &scratch.levels[y % 2 * length];
    for (int x = 0; x < width; ++x) {
      levels[x] = static_cast<std::uint8_t>(std::min(std::max(0.F, values[x] * gain + zero), float{Maps::highest}));
    }
    if (y % 2 == 0) continue;
    for (int x = 0; x < quads.width(); x += simd::lanes) {
      const simd::Ints top = simd::load(&scratch.levels[4 * x]), bottom = simd::load(&scratch.levels[length + 4 * x]);
      simd::store(quads.row(0, y / 2) + x, (top & 0xffff) | (bottom << 16));
      simd::store(quads.row(1, y / 2) + x, (top >> 16) | (bottom & ~0xffff));
    }
  }
}

// Filters, absolute value and 2 × 2 mean.
void Scan::run_first(ScanScratch& scratch) const {
  const Layer& layer = layers_.front();
  const Maps& quads = scratch.input;
  const int side = layer.size / 2, maps = layer.filters.outputs();
  const int width = (2 * quads.width() - side + 1) / 2, height = (quads.height() - side + 1) / 2;
  for (int odd = 0; odd < 2; ++odd) {
    scratch.taps[odd].clear();
    for (int tap = 0; tap < side * side; ++tap) {
      const int x = tap % side + odd;
      scratch.taps[odd].push_back(x % 2 * quads.plane() + tap / side * quads.stride() + x / 2);
    }
  }
  scratch.output.resize({width, height, maps});
  const int size = layer.filters.sums_size(width), length = Convolution::row_length(width);
  scratch.sums.resize(4 * size);
  std::int32_t* sums = scratch.sums.data();
  for (int y = 0; y < height; ++y) {
    for (int part = 0; part < 4; ++part) {
      layer.filters.run(quads.row(0, 2 * y + part / 2), scratch.taps[part % 2], width, sums + part * size);
    }
    for (int map = 0; map < maps; ++map) {
      const simd::Ints offset(first_offsets_[map]);
      for (std::int32_t *at = sums + map * length, *end = at + width; at < end; at += simd::lanes) {
        const auto magnitude = [&](int part) { return xsimd::abs(simd::load(at + part * size) + offset); };
        simd::store(at, magnitude(0) + magnitude(1) + magnitude(2) + magnitude(3));
      }
    }
    requantise(sums, layer.scales.data(), layer.biases.data(), scratch.output, y);
  }
}

// The rectifier is requantise()'s clamp at zero.
void Scan::run_later(const Layer& layer, ScanScratch& scratch) {
  std::swap(scratch.input, scratch.output);
  const Maps& input = scratch.input;
  const int width = input.width() - layer.size + 1, height = input.height() - layer.size + 1;
  scratch.output.resize({width, height, layer.filters.outputs()});
  scratch.sums.resize(layer.filters.sums_size(width));
  window_offsets(input, layer.size, 1, scratch.taps[0]);
  for (int y = 0; y < height; ++y) {
    layer.filters.run(input.row(0, y), scratch.taps[0], width, scratch.sums.data());
    requantise(scratch.sums.data(), layer.scales.data(), layer.biases.data(), scratch.output, y);
  }
}

// Leaves each window's sum in `totals`, in rows of Convolution::row_length().
void Scan::sum_scores(ScanScratch& scratch) const {
  const Maps& cells = scratch.output;
  const int columns = cells.width() - cell_columns_ + 1, rows = cells.height() - cell_rows_ + 1;
  const int length = Convolution::row_length(columns);
  scratch.totals.assign(rows * length, 0);
  scratch.sums.resize(score_rows_.sums_size(columns));
  cell_offsets(cells, cell_columns_, 1, scratch.taps[0]);
  for (int y = 0; y < cells.height(); ++y) {
    score_rows_.run(cells.row(0, y), scratch.taps[0], columns, scratch.sums.data());
    for (int row = std::max(0, y - cell_rows_ + 1); row <= std::min(y, rows - 1); ++row) {
      for (int x = 0; x < columns; x += simd::lanes) {
        std::int32_t* total = &scratch.totals[row * length + x];
        simd::store(total, simd::load(total) + simd::load(&scratch.sums[(y - row) * length + x]));
      }
    }
  }
}

BoxCorrection Scan::correction_at(int column, int row, ScanScratch& scratch) const {
  scratch.sums.resize(corrections_.sums_size(1));
  corrections_.run(scratch.output.row(0, row) + column, scratch.taps[0], 1, scratch.sums.data());
  BoxCorrection correction;
  for (int i = 1; i < window_outputs; ++i) {
    correction[i - 1] = scratch.sums[(i - 1) * Convolution::row_length(1)] * output_scales_[i] + output_biases_[i];
  }
  return correction;
}

void Scan::run(const convnet::Tensor& picture, float least, ScanScratch& scratch,
               std::vector<WindowResponse>& found) const {
  pack(picture, scratch);
  run_first(scratch);
  for (const Layer& layer : std::span(layers_).subspan(1)) run_later(layer, scratch);
  sum_scores(scratch);

  const Maps& cells = scratch.output;
  const int columns = cells.width() - cell_columns_ + 1, rows = cells.height() - cell_rows_ + 1;
  cell_offsets(cells, cell_columns_, cell_rows_, scratch.taps[0]);
  found.clear();
  for (int row = 0; row < rows; ++row) {
    const std::int32_t* totals = &scratch.totals[row * Convolution::row_length(columns)];
    for (int column = 0; column < columns; ++column) {
      const float log_odds = totals[column] * output_scales_[0] + output_biases_[0];
      if (log_odds >= least) found.push_back({column, row, log_odds, correction_at(column, row, scratch)});
    }
  }
}

}  // namespace midfea
