#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/features/convnet/contrast_normalisation.hpp"
#include "core/features/convnet/tensor.hpp"
#include "core/features/stage_view.hpp"
#include "core/format/model_generated.h"

namespace midfea::convnet {

// Belongs to the caller, and is reused from frame to frame.
struct Scratch {
  Tensor maps;
  Tensor responses;
  ContrastState contrast;
  std::vector<std::uint8_t> levels;
  std::vector<std::uint32_t> words;
  std::vector<std::int32_t> products;
  std::vector<int> taps;
  std::vector<float> sums;
};

// The forward pass for prediction, on input of any size. Convolutions are in integers, and every target agrees exactly.
class QuantisedNetwork {
 public:
  // Throws BAD_MODEL unless the spec is sound.
  explicit QuantisedNetwork(const format::ConvNetworkSpec& spec);

  Shape output_shape(int width, int height) const;
  // Both results live in `scratch`. The second form takes what normalise_picture() gives.
  const Tensor& run(const Image& picture, Scratch& scratch, std::vector<StageView>* views = nullptr) const;
  const Tensor& run(const Tensor& input, Scratch& scratch, std::vector<StageView>* views = nullptr) const;

 private:
  struct Stage;

  format::ConvContrast contrast_;
  std::vector<std::shared_ptr<const Stage>> stages_;
};

}  // namespace midfea::convnet
