#pragma once

#include "core/features/stage.hpp"
#include "core/format/model_generated.h"
#include "core/math/convolution.hpp"

namespace midfea {

// Kong et al., section III-A: convolve, normalise across the filters, threshold by their mean, normalise again.
// The input is quads of pixels. Each filter is applied at all four pixels of a quad and the largest result is kept,
// which is the spatial half of 3D max-pooling.
class SoftConvolution final : public Stage {
 public:
  static constexpr int most_filters = 32;

  explicit SoftConvolution(const format::SoftConvolutionSpec& spec);

  const char* name() const override { return "2×2 max-pooling"; }
  Shape shape(Shape input) const override;
  void run(const Maps& quads, Maps& result, StageScratch& scratch) const override;
  std::vector<StageView> filters() const override;

 private:
  int count() const { return static_cast<int>(spec_.steps.size()); }
  int window() const { return spec_.size / 2 + 1; }

  format::SoftConvolutionSpec spec_;
  Convolution convolution_;
  std::vector<std::int32_t> centres_;  // each filter's response to flat grey
};

}  // namespace midfea
