#include "core/features/random_projection.hpp"

#include <algorithm>
#include <bit>
#include <functional>

#include "core/base/error.hpp"
#include "core/math/random.hpp"

namespace midfea {
namespace {

[[gnu::noinline]] void butterflies(float* values, int count, int half) {
  for (float* low = values; low < values + count; low += 2 * half) {
    for (int i = 0; i < half; ++i) {
      const float first = low[i], second = low[i + half];
      low[i] = first + second;
      low[i + half] = first - second;
    }
  }
}

void walsh_hadamard(float* values, int count) {
  for (int half = 1; half < count; half *= 2) butterflies(values, count, half);
}

}  // namespace

RandomProjection::RandomProjection(const format::RandomProjectionSpec& spec, int inputs)
    : signs_(std::bit_ceil(static_cast<unsigned>(inputs))) {
  check_model(spec.size >= 1 && spec.size <= signs_.size(), "random projection");
  Random random(spec.seed);
  for (float& sign : signs_) sign = random.below(2) == 0 ? 1 : -1;
  picks_ = random.permutation(signs_.size());
  picks_.resize(spec.size);
}

void RandomProjection::apply(float* work, float* result) const {
  std::transform(signs_.begin(), signs_.end(), work, work, std::multiplies());
  walsh_hadamard(work, work_size());
  for (const int pick : picks_) *result++ = work[pick];
}

void RandomProjection::apply_backwards(const float* result, float* work) const {
  std::fill_n(work, work_size(), 0);
  for (const int pick : picks_) work[pick] = *result++;
  walsh_hadamard(work, work_size());
  std::transform(signs_.begin(), signs_.end(), work, work, std::multiplies());
}

}  // namespace midfea
