#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/model/confusion.hpp"

namespace midfea {

using SampleId = std::uint32_t;

// How the model's whole head did on samples that were held out, each with its whole burst.
struct Report {
  struct Mistake {
    SampleId sample = 0;
    int truth = 0;  // both are indices into the model's labels
    int predicted = 0;
    float confidence = 0;
  };

  struct Miss {
    SampleId sample = 0;
    double truth = 0;
    double predicted = 0;
  };

  int samples = 0;    // trained on
  int validated = 0;  // of those, how many the figures below come from
  Confusion confusion;
  std::vector<Mistake> mistakes;              // the most confident first
  std::optional<double> mean_absolute_error;  // regressors only
  std::vector<Miss> worst;                    // regressors only: the largest errors, the largest first
  // A sentence on what the figures cannot show.
  std::string scope;
  // Whole sentences for the user: what could not be validated, and why.
  std::vector<std::string> warnings;

  // If not, no figure stands for the model as a whole.
  bool tested_every_class() const {
    for (int truth = 0; truth < confusion.classes(); ++truth) {
      if (confusion.total(truth) == 0) return false;
    }
    return validated > 0;
  }
};

}  // namespace midfea
