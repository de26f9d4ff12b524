#pragma once

#include <string>
#include <vector>

#include "core/features/convnet/quantised_filters.hpp"
#include "core/features/stage_view.hpp"
#include "core/format/model_generated.h"
#include "core/image/image.hpp"

namespace midfea::convnet {

// The forward pass for prediction, on input of any size. Convolutions are in integers, and every target agrees exactly.
class QuantisedNetwork {
 public:
  // Throws BAD_MODEL unless the spec is sound.
  explicit QuantisedNetwork(const format::ConvNetworkSpec& spec);

  const format::ConvNetworkSpec& spec() const { return spec_; }
  // Throws BAD_MODEL if some stage would be left with nothing, or with more than a stage may hold.
  Shape output_shape(int width, int height) const;

  // Both results live in `scratch`. The second form takes what normalise_picture() gives.
  const Tensor& run(const Image& picture, Scratch& scratch, std::vector<StageView>* views = nullptr) const;
  const Tensor& run(const Tensor& input, Scratch& scratch, std::vector<StageView>* views = nullptr) const;

 private:
  format::ConvNetworkSpec spec_;
  std::vector<QuantisedFilters> filters_;
};

// `stage` counts from 0.
std::string view_name(std::size_t stage, const char* name);
StageView view_of(const Tensor& tensor, std::string name, StageView::Kind kind = StageView::Kind::deviations);

}  // namespace midfea::convnet
