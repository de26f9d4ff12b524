#pragma once

#include <optional>
#include <vector>

#include "core/features/convnet/contrast_normalisation.hpp"
#include "core/image/resampler.hpp"
#include "core/math/random.hpp"
#include "core/model/detector/window.hpp"
#include "core/train/detector/scenes.hpp"

namespace midfea {

// A window in a scene, given by the box that it expects.
struct WindowPlacement {
  const Scene* scene = nullptr;
  Region expected;
  bool upside_down = false;
};

// One training example, and the memory to draw it in.
struct TrainingWindow {
  convnet::Tensor input;
  std::optional<BoxCorrection> object;  // absent for a negative

  Resampler resampler;
  Image picture;
  Image other;
  convnet::Tensor grey;
  convnet::ContrastState contrast;
};

// An endless supply of examples, each freshly shifted, scaled, tilted, relit and partly hidden. Positives and negatives
// get the same treatment, so that none of it tells them apart.
class WindowSampler {
 public:
  enum class Kind { object, mis_scaled, background, hard_background, hard_part };

  // `data` has at least one object and one frame, and must outlive this.
  WindowSampler(const DetectorData& data, const WindowShape& window, const format::ConvContrast& contrast, bool mirror);

  // Until a hard kind has been given some, its easy counterpart stands in for it.
  void add_hard(const std::vector<WindowPlacement>& backgrounds, const std::vector<WindowPlacement>& parts);
  // Threads may share the sampler.
  void draw(Kind kind, Random& random, TrainingWindow& result) const;

 private:
  WindowPlacement place(Kind kind, Random& random) const;
  WindowPlacement on_object(const Scene& scene) const;
  WindowPlacement mis_scaled(Random& random) const;
  WindowPlacement background(Random& random) const;
  Region jittered(const Region& box, float strength, Random& random) const;
  void render(const WindowPlacement& placement, const Region& visible, bool mirror, Resampler& resampler,
              Image& result) const;
  void vary(Random& random, TrainingWindow& result) const;

  const DetectorData& data_;
  WindowShape window_;
  format::ConvContrast contrast_;
  bool mirror_;
  std::vector<WindowPlacement> hard_backgrounds_;
  std::vector<WindowPlacement> hard_parts_;
};

}  // namespace midfea
