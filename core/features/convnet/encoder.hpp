#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "core/format/model_generated.h"

// The encoders' nonlinearities. They use only exactly rounded arithmetic, so that every target agrees, and no branches,
// so that loops over them vectorise.
namespace midfea::convnet {

// The [7/6] Padé approximant, within 1e-4.
inline float rational_tanh(float x) {
  x = std::min(std::max(x, -4.97F), 4.97F);
  const float s = x * x;
  return x * (135135 + s * (17325 + s * (378 + s))) / (135135 + s * (62370 + s * (3150 + s * 28)));
}

// exp(-x) for x >= 0, within 1e-5: a Taylor series at x / 8, squared three times.
inline float decay(float x) {
  const float t = std::min(x, 30.F) * 0.125F;
  float e = 1 / (1 + t * (1 + t * (0.5F + t * (1.F / 6 + t * (1.F / 24 + t * (1.F / 120))))));
  e *= e;
  e *= e;
  return e * e;
}

// log(1 + x) for x from 0 to 1, within 2e-6: the series of 2 atanh(x / (2 + x)).
inline float log_one_plus(float x) {
  const float w = x / (2 + x);
  const float s = w * w;
  return w * (2 + s * (2.F / 3 + s * (2.F / 5 + s * (2.F / 7 + s * (2.F / 9)))));
}

// g tanh(s)
struct GainTanh {
  float gain;
  float operator()(float response) const { return gain * rational_tanh(response); }
};

// sign(s) (log(exp(βb) + exp(β|s|) - 1) / β - b), with the larger exponent factored out. Needs β > 0 and b >= 0.
struct SmoothShrinkage {
  float beta;
  float threshold;

  // The logarithm's argument over that larger term, less 1.
  float excess(float magnitude) const {
    return decay(beta * std::abs(magnitude - threshold)) - decay(beta * std::max(magnitude, threshold));
  }
  float operator()(float response) const {
    const float magnitude = std::abs(response);
    return std::copysign(std::max(magnitude - threshold, 0.F) + log_one_plus(excess(magnitude)) * (1 / beta), response);
  }
};

struct Linear {
  float operator()(float response) const { return response; }
};

struct Rectifier {
  float operator()(float response) const { return std::max(response, 0.F); }
};

// Calls `use` with one map's nonlinearity.
template <typename Use>
auto with_encoder(format::ConvEncoder encoder, float gain, float threshold, Use use) {
  if (encoder == format::ConvEncoder::tanh) return use(GainTanh{gain});
  if (encoder == format::ConvEncoder::shrinkage) return use(SmoothShrinkage{gain, threshold});
  if (encoder == format::ConvEncoder::linear) return use(Linear{});
  return use(Rectifier{});
}

// The absolute value of the nonlinearity. `magnitudes` may be the responses themselves.
void encode_magnitudes(format::ConvEncoder encoder, float gain, float threshold, std::span<const float> responses,
                       float* magnitudes);

}  // namespace midfea::convnet
