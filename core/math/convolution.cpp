#include "core/math/convolution.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "core/math/accumulators.hpp"

namespace midfea {
namespace {

using simd::Ints;

// Eight accumulators and their operands fill the sixteen registers of x86.
constexpr int tile_outputs = 4;
constexpr int tile_vectors = 2;

template <typename Sum>
[[gnu::noinline]] void convolve_four(const std::int32_t* input, std::span<const int> offsets, int width,
                                     const std::int32_t* weights, const std::int32_t* lowest, std::int32_t* sums) {
  const int length = Convolution::row_length(width);
  for (int x = 0; x < width; x += tile_vectors * simd::lanes) {
    Sum tile[tile_outputs][tile_vectors];
    const std::int32_t* weight = weights;
#pragma GCC unroll 1
    for (const int offset : offsets) {
      const std::int32_t* source = input + x + offset;
      const Ints quads[tile_vectors] = {simd::load(source), simd::load(source + simd::lanes)};
      simd::unrolled<Sum::parts>([&](int part) {
        const Ints left = Sum::activation_part(quads[0], part), right = Sum::activation_part(quads[1], part);
        simd::unrolled<tile_outputs>([&](int output) {
          const Ints factor(weight[part * tile_outputs + output]);
          tile[output][0].add(left, factor);
          tile[output][1].add(right, factor);
        });
      });
      weight += Sum::parts * tile_outputs;
    }
    simd::unrolled<tile_outputs * tile_vectors>([&](int i) {
      const int output = i / tile_vectors, vector = i % tile_vectors;
      simd::store(sums + output * length + x + vector * simd::lanes, tile[output][vector].total(lowest[output]));
    });
  }
}

}  // namespace

Convolution::Convolution(std::span<const std::int8_t> weights, int outputs)
    : outputs_(outputs), taps_(static_cast<int>(weights.size()) / (4 * outputs)), lowest_(round_up(outputs, 4)) {
  bool narrow = true;
  for (int output = 0; output < outputs; ++output) {
    int magnitude = 0;
    for (const int weight : weights.subspan(output * taps_ * 4, taps_ * 4)) {
      magnitude += std::abs(weight);
      lowest_[output] += std::min(weight, 0) * Maps::highest;
    }
    narrow = narrow && magnitude <= narrow_weight_sum;
  }
  if (simd::has_byte_dot) method_ = narrow ? Method::narrow : Method::bytes;
  if (simd::has_quad_dot()) method_ = Method::quads;

  const int parts = method_ == Method::shorts ? simd::ShortSum::parts : 1;
  weights_.resize(lowest_.size() * taps_ * parts);
  for (int output = 0; output < outputs; ++output) {
    for (int tap = 0; tap < taps_; ++tap) {
      std::int32_t quad = 0;
      std::memcpy(&quad, &weights[(output * taps_ + tap) * 4], 4);
      for (int part = 0; part < parts; ++part) {
        weights_[((output / 4 * taps_ + tap) * parts + part) * 4 + output % 4] =
            parts == 1 ? quad : simd::ShortSum::weight_part(Ints(quad), part).first();
      }
    }
  }
}

void Convolution::run(const std::int32_t* input, std::span<const int> offsets, int width, std::int32_t* sums) const {
  auto* kernel = convolve_four<simd::ShortSum>;
  if (method_ == Method::quads) kernel = convolve_four<simd::QuadSum>;
  if (method_ == Method::narrow) kernel = convolve_four<simd::NarrowSum>;
  if (method_ == Method::bytes) kernel = convolve_four<simd::ByteSum>;
  const std::size_t per_output = weights_.size() / lowest_.size();
  for (int output = 0; output < outputs_; output += tile_outputs) {
    kernel(input, offsets, width, &weights_[output * per_output], &lowest_[output], sums + output * row_length(width));
  }
}

void window_offsets(const Maps& maps, int size, int spacing, std::vector<int>& offsets) {
  offsets.clear();
  for (int y = 0; y < size; ++y) {
    for (int x = 0; x < size; ++x) {
      for (int group = 0; group < maps.shape().groups(); ++group) {
        offsets.push_back(group * maps.plane() + (y * maps.stride() + x) * spacing);
      }
    }
  }
}

void requantise(const std::int32_t* sums, const float* scales, const float* biases, Maps& maps, int y) {
  const int width = maps.width(), length = Convolution::row_length(width);
  const Ints low(simd::rounder_bits), high(simd::rounder_bits + Maps::highest);
  for (int group = 0; group < maps.shape().groups(); ++group, sums += 4 * length, scales += 4, biases += 4) {
    const simd::Floats scale[4] = {scales[0], scales[1], scales[2], scales[3]};
    const simd::Floats bias[4] = {biases[0], biases[1], biases[2], biases[3]};
    std::int32_t* row = maps.row(group, y);
    for (int x = 0; x < width; x += simd::lanes) {
      Ints quad(0);
      simd::unrolled<4>([&](int c) {
        const simd::Floats value = xsimd::to_float(simd::load(sums + c * length + x)) * scale[c] + bias[c];
        // Clamping the rounded bits leaves the level in the low 16 bits.
        const Ints level = xsimd::min(xsimd::max(simd::as<Ints>(value + simd::rounder), low), high);
        quad |= c == 0 ? level & 0xff : c == 1 ? (level << 8) & 0xff00 : level << (8 * c);
      });
      simd::store(row + x, quad);
    }
  }
}

}  // namespace midfea
