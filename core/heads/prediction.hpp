#pragma once

#include <vector>

namespace midfea {

struct Prediction {
  int label = 0;               // the best class, as an index into the model's labels; 0 for a regressor
  std::vector<float> scores;   // calibrated probabilities in the order of the labels; empty for a regressor
  double value = 0;            // a regressor's answer
  float novelty = 0;           // how unlike all the classes the input is: above 1 is unknown
  std::vector<float> neurons;  // the NS layer's activations; empty without that layer

  bool unknown() const { return novelty > 1; }
};

}  // namespace midfea
