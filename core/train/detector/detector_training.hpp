#pragma once

#include <cstddef>
#include <functional>

#include "core/base/host.hpp"
#include "core/base/task.hpp"
#include "core/model/detector/detector.hpp"
#include "core/train/detector/options.hpp"
#include "core/train/detector/scenes.hpp"

namespace midfea {

struct PassResult {
  int pass = 0;  // 0 is before bootstrapping
  std::size_t new_negatives = 0;
  float loss = 0;
  const Detector& detector;
};

// An unsupervised start, supervised training, then bootstrapping passes. Throws BAD_DATA without objects or frames.
Task<Detector> train_detector(const DetectorData& data, DetectorOptions options, Host host = {},
                              std::function<void(const PassResult&)> on_pass = {});

}  // namespace midfea
