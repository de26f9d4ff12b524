#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/features/convnet/contrast_normalisation.hpp"
#include "core/format/model_generated.h"
#include "core/image/resampler.hpp"
#include "core/model/detector/detection.hpp"
#include "core/model/detector/scan.hpp"

namespace midfea {

struct DetectOptions {
  float threshold = 0.5F;
  std::optional<float> min_height;  // of an object, in the source's pixels; by default the detector's own
};

// Scratch memory for one thread. Its size does not grow with the picture's.
struct DetectorWorkspace {
  Resampler resampler;
  Image tile;
  convnet::Tensor normalised;
  convnet::ContrastState contrast;
  ScanScratch scan;
  std::vector<WindowResponse> responses;
};

// Finds one kind of object at any place and size. It never changes, so threads may share it.
class Detector {
 public:
  // Throws BAD_MODEL unless the description is a detector's, and consistent.
  explicit Detector(format::ModelSpec spec);
  static Detector load(std::span<const std::uint8_t> file);
  std::vector<std::uint8_t> save() const;

  WindowShape window() const;
  // In a picture's pixels: the height from which it looks by default, and the least that it can be asked for.
  float min_height() const { return head().min_height; }
  float least_height() const;

  // Throws BAD_SETTING for options out of range.
  void check(const DetectOptions& options) const;
  // Best first. The boxes lie within the picture.
  std::vector<Detection> detect(const ImageView& picture, const DetectOptions& options,
                                DetectorWorkspace& workspace) const;
  // Every window that reaches the threshold, with the box that it expects: no correction and no suppression.
  std::vector<Detection> windows(const ImageView& picture, const DetectOptions& options,
                                 DetectorWorkspace& workspace) const;

 private:
  const format::DetectorSpec& head() const { return *spec_->head.AsDetector(); }
  std::vector<Detection> search(const ImageView& picture, const DetectOptions& options, bool correct,
                                DetectorWorkspace& workspace) const;

  std::unique_ptr<const format::ModelSpec> spec_;
  Scan scan_;
};

}  // namespace midfea
