#pragma once

#include <cstdint>
#include <vector>

#include "core/features/convnet/tensor.hpp"
#include "core/format/model_generated.h"
#include "core/math/convolution.hpp"
#include "core/math/maps.hpp"
#include "core/model/detector/window.hpp"

namespace midfea {

struct ScanScratch {
  Maps input;
  Maps output;
  std::vector<std::uint8_t> levels;
  std::vector<int> taps[2];
  std::vector<std::int32_t> sums;
  std::vector<std::int32_t> totals;
};

// A window, counted in strides from the top left, and what the network says of it.
struct WindowResponse {
  int column = 0;
  int row = 0;
  float log_odds = 0;
  BoxCorrection correction{};
};

// Runs the network once over a picture, in integers, which answers for every window in it.
class Scan {
 public:
  // Throws BAD_MODEL unless the network has the form that train/detector gives it.
  explicit Scan(const format::DetectorSpec& spec);

  // `picture` is contrast normalised, and holds a whole number of windows inside WindowShape::surround. Lists those
  // whose log odds reach `least`.
  void run(const convnet::Tensor& picture, float least, ScanScratch& scratch, std::vector<WindowResponse>& found) const;

 private:
  // A map is its sum * scale + bias, in the levels that the next layer reads.
  struct Layer {
    int size = 0;
    Convolution filters;
    std::vector<float> scales;
    std::vector<float> biases;
  };

  void pack(const convnet::Tensor& picture, ScanScratch& scratch) const;
  void run_first(ScanScratch& scratch) const;
  static void run_later(const Layer& layer, ScanScratch& scratch);
  void sum_scores(ScanScratch& scratch) const;
  BoxCorrection correction_at(int column, int row, ScanScratch& scratch) const;

  format::ConvLevels input_;
  std::vector<Layer> layers_;
  std::vector<std::int32_t> first_offsets_;  // the first layer's biases, which act before the absolute value
  int cell_columns_ = 0;                     // what is left of a window after the last layer
  int cell_rows_ = 0;
  Convolution score_rows_;
  Convolution corrections_;
  std::vector<float> output_scales_;
  std::vector<float> output_biases_;
};

}  // namespace midfea
