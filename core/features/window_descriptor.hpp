#pragma once

#include "core/features/stage.hpp"
#include "core/format/model_generated.h"
#include "core/math/convolution.hpp"

namespace midfea {

// Kong et al., section III-A, "Local Feature Descriptor": a window of cells across all maps, at every position. It is
// projected on its principal components as it is read, so the long descriptor never exists.
class WindowDescriptor final : public Stage {
 public:
  explicit WindowDescriptor(const format::WindowDescriptorSpec& spec);

  const char* name() const override { return "window descriptor"; }
  Shape shape(Shape input) const override;
  void run(const Maps& input, Maps& result, StageScratch& scratch) const override;

 private:
  int size_;
  int spacing_;
  int most_rows_;
  Convolution convolution_;
  std::vector<float> scales_, biases_;
};

}  // namespace midfea
