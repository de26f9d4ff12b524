#pragma once

#include "core/features/stage.hpp"
#include "core/format/model_generated.h"

namespace midfea {

// Grey levels relative to their local mean, so that shading and exposure drop out. The result has half the picture's
// size: its four channels are the top left, top right, bottom left and bottom right pixels of a quad.
class LightNormalisation final : public Front {
 public:
  explicit LightNormalisation(const format::LightNormalisationSpec& spec);

  const char* name() const override { return "light normalisation"; }
  Shape shape(Shape input) const override;
  void run(const Image& picture, Maps& quads, StageScratch& scratch) const override;
  StageView view(const Maps& quads) const override;

 private:
  format::LightNormalisationSpec spec_;
};

}  // namespace midfea
