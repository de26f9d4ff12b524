#include "core/math/simd.hpp"

#include <cmath>

#include "tests/core/support.hpp"

namespace midfea::testing {

TEST_CASE("vector division and square root round as the scalar ones do") {
  int wrong = 0;
  for (int i = 0; i < 10000; ++i) {
    const float dividend = static_cast<float>(i) * 0.37F, divisor = static_cast<float>(i % 97) + 0.35F;
    wrong += simd::divide(dividend, divisor).first() != dividend / divisor ? 1 : 0;
    wrong += simd::square_root(dividend).first() != std::sqrt(dividend) ? 1 : 0;
  }
  CHECK(wrong == 0);
}

}  // namespace midfea::testing
