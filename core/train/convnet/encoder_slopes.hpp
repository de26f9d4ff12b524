#pragma once

#include "core/features/convnet/encoder.hpp"

namespace midfea::convnet {

// An encoder's value at one response, and its derivatives there.
struct Slopes {
  float value = 0;
  float response = 0;
  float gain = 0;
  float threshold = 0;
};

inline Slopes slopes(GainTanh encode, float response) {
  const float t = rational_tanh(response);
  return {encode.gain * t, encode.gain * (1 - t * t), t, 0};
}

inline Slopes slopes(SmoothShrinkage encode, float response) {
  const float magnitude = std::abs(response);
  const float sign = std::copysign(1.F, response);
  const float value = encode(magnitude);
  // The shares of exp(β|s|) and exp(βb) in the logarithm's argument.
  const float larger = 1 / (1 + encode.excess(magnitude));
  const float smaller = larger * decay(encode.beta * std::abs(magnitude - encode.threshold));
  const float of_response = magnitude > encode.threshold ? larger : smaller;
  const float of_threshold = magnitude > encode.threshold ? smaller : larger;
  const float by_beta = (encode.threshold * (of_threshold - 1) + magnitude * of_response - value) * (1 / encode.beta);
  return {sign * value, of_response, sign * by_beta, sign * (of_threshold - 1)};
}

inline Slopes slopes(Linear /*encode*/, float response) { return {response, 1, 0, 0}; }

inline Slopes slopes(Rectifier encode, float response) { return {encode(response), response > 0 ? 1.F : 0.F, 0, 0}; }

}  // namespace midfea::convnet
