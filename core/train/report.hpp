#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/model/confusion.hpp"

namespace midfea {

using SampleId = std::uint32_t;

// How the training method did on samples that were held out together with their whole burst.
struct Report {
  struct Mistake {
    SampleId sample = 0;
    int truth = 0;  // both are indices into the model's labels
    int predicted = 0;
    float confidence = 0;
  };

  int samples = 0;    // trained on
  int validated = 0;  // of those, how many the figures below come from
  Confusion confusion;
  std::vector<Mistake> mistakes;              // the most confident first
  std::optional<double> mean_absolute_error;  // regressors only
  // Whole sentences for the user: what could not be validated, and why.
  std::vector<std::string> warnings;
};

}  // namespace midfea
