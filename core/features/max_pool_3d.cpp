#include "core/features/max_pool_3d.hpp"

#include "core/base/error.hpp"
#include "core/math/simd.hpp"

namespace midfea {

Shape MaxPool3d::shape(Shape input) const {
  check_model(input.channels >= 2 && input.channels <= 32, name());
  return {input.width, input.height, input.channels * (input.channels - 1) / 2};
}

void MaxPool3d::run(const Maps& input, Maps& result, StageScratch& /*scratch*/) const {
  result.resize(shape(input.shape()));
  const int count = input.stride() * input.height();
  int pair = 0;
  for (int first = 0; first < input.channels(); ++first) {
    for (int second = first + 1; second < input.channels(); ++second, ++pair) {
      const std::int32_t *left = input.row(first / 4, 0), *right = input.row(second / 4, 0);
      std::int32_t* pooled = result.row(pair / 4, 0);
      const simd::Ints earlier_pairs(pair % 4 == 0 ? 0 : -1);
      for (int i = 0; i < count; i += simd::lanes) {
        const auto larger = xsimd::max(simd::load(left + i) >> (first % 4 * 8) & Maps::highest,
                                       simd::load(right + i) >> (second % 4 * 8) & Maps::highest);
        simd::store(pooled + i, (simd::load(pooled + i) & earlier_pairs) | larger << (pair % 4 * 8));
      }
    }
  }
}

}  // namespace midfea
