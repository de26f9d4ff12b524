#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/train/report.hpp"

namespace midfea {

struct TrainingRequest {
  // The model's classes in order; one without samples is an error. If empty, they are taken in order of appearance.
  std::vector<std::string> labels;
  // Samples to leave out, for cross-validation. Their targets are never read, but a dictionary that is learned from
  // the pictures has seen theirs; a recipe whose dictionary reads labels refuses this.
  std::vector<SampleId> excluded;
  // In place of the recipe's.
  std::optional<float> sensitivity;
};

}  // namespace midfea
