#include "core/features/convnet/encoder.hpp"

namespace midfea::convnet {

void encode_magnitudes(format::ConvEncoder encoder, float gain, float threshold, std::span<const float> responses,
                       float* magnitudes) {
  with_encoder(encoder, gain, threshold, [=](auto encode) {
  // Without the promise, the compiler's test for overlap would send the in-place case down a scalar path.
#pragma clang loop vectorize(assume_safety)
    for (std::size_t i = 0; i < responses.size(); ++i) magnitudes[i] = std::abs(encode(responses[i]));
  });
}

}  // namespace midfea::convnet
