#include "core/features/flatten.hpp"

#include "core/math/dot_products.hpp"

namespace midfea {

void Flatten::pool(std::span<const ScaleState> scales, std::uint8_t* levels, StageScratch& /*scratch*/) const {
  const Maps& maps = scales[0].maps;
  // Maps that are never negative have twice the range of a feature.
  const int shift = maps.zero() == feature_zero ? 0 : 1;
  for (int c = 0; c < shape_.channels; ++c) {
    for (int y = 0; y < shape_.height; ++y) {
      for (int x = 0; x < shape_.width; ++x) *levels++ = feature_zero + ((maps.at(c, x, y) - maps.zero()) >> shift);
    }
  }
}

std::vector<StageView> Flatten::locate(std::span<const ScaleState> /*scales*/, const float* evidence) const {
  StageView map{.width = shape_.width, .height = shape_.height, .channels = 1};
  map.data.resize(static_cast<std::size_t>(map.width) * map.height);
  for (int c = 0; c < shape_.channels; ++c) {
    for (float& value : map.data) value += *evidence++;
  }
  return {map};
}

}  // namespace midfea
