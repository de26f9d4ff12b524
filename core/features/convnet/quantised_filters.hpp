#pragma once

#include <cstdint>
#include <vector>

#include "core/features/convnet/scratch.hpp"
#include "core/format/model_generated.h"
#include "core/math/convolution.hpp"

namespace midfea::convnet {

// Rounds `count` values to 7-bit levels, and puts each in byte `channel` of its lane, which must be zero there.
void pack_levels(const format::ConvLevels& levels, const float* values, int count, int channel, std::int32_t* lanes);

// A stage's filter bank on the shared integer kernel.
class QuantisedFilters {
 public:
  QuantisedFilters(const format::ConvStageSpec& stage, int inputs);

  // The filters' responses, with their biases.
  void respond(const Tensor& input, Tensor& responses, ConvolutionScratch& scratch) const;

 private:
  // Four inputs, with every map that reads them.
  struct Group {
    int first_input = 0;
    std::vector<int> maps;
    Convolution convolution;
  };

  Group make_group(const format::ConvStageSpec& stage, int first_input) const;
  void pack(const Tensor& input, int first_input, std::vector<std::int32_t>& lanes) const;
  void lay_out_columns(Shape input, Shape output, ConvolutionScratch& scratch) const;

  format::ConvLevels levels_;
  int inputs_;
  int size_;
  int step_;
  // A lane holds four maps at one pixel or, when there is only one map, four pixels of a row.
  int lane_pixels_;
  std::vector<Group> groups_;
  std::vector<float> scales_;
  std::vector<float> biases_;
};

}  // namespace midfea::convnet
