#include "core/features/mean_pool.hpp"

#include "core/math/simd.hpp"

namespace midfea {

void MeanPool::run(const Maps& input, Maps& result, StageScratch& /*scratch*/) const {
  result.resize(shape(input.shape()), input.zero());
  const int width = result.width(), stride = input.stride();
  const auto pair = [](const std::int32_t* cells) {
    return xsimd::avgr(simd::as<simd::Bytes>(simd::load(cells)), simd::as<simd::Bytes>(simd::load(cells + 1)));
  };
  for (int group = 0; group < input.shape().groups(); ++group) {
    for (int y = 0; y < result.height(); ++y) {
      const std::int32_t* top = input.row(group, y);
      std::int32_t* row = result.row(group, y);
      for (int x = 0; x < width; x += simd::lanes) {
        simd::store(row + x, simd::as<simd::Ints>(xsimd::avgr(pair(top + x), pair(top + stride + x))));
      }
    }
  }
}

}  // namespace midfea
