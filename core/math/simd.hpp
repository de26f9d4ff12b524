#pragma once

#include <cstddef>
#include <cstdint>
#include <xsimd/xsimd.hpp>

// The only per-target code: the widening integer dot product, which xsimd lacks, and exact division and square root.
// Every form gives the same results.
namespace midfea::simd {

using Ints = xsimd::batch<std::int32_t>;
using Shorts = xsimd::batch<std::int16_t>;
using Bytes = xsimd::batch<std::uint8_t>;
using Floats = xsimd::batch<float>;

inline constexpr int lanes = Ints::size;

inline Ints load(const void* memory) { return Ints::load_unaligned(static_cast<const std::int32_t*>(memory)); }
inline void store(void* memory, Ints value) { value.store_unaligned(static_cast<std::int32_t*>(memory)); }
template <typename To, typename From>
To as(From value) {
  return xsimd::bitwise_cast<typename To::value_type>(value);
}

// For work along one position's channels, which come in fours.
using Four = xsimd::make_sized_batch_t<std::int32_t, 4>;
inline Four load_four(const std::int32_t* memory) { return Four::load_unaligned(memory); }
inline void store_four(std::int32_t* memory, Four value) { value.store_unaligned(memory); }

// sums[i] += byte i of the lane
inline void add_bytes(const std::int32_t* lane, std::int32_t* sums) {
  using SixteenBytes = xsimd::batch<std::uint8_t, Four::arch_type>;
  using EightShorts = xsimd::batch<std::uint16_t, Four::arch_type>;
  const auto shorts = xsimd::zip_lo(as<SixteenBytes>(Four(*lane)), SixteenBytes(0));
  store_four(sums, load_four(sums) + as<Four>(xsimd::zip_lo(as<EightShorts>(shorts), EightShorts(0))));
}

// Adding this to a float of magnitude under 2^22 leaves the nearest integer in its low bits. WebAssembly's own
// conversion saturates, which costs eight instructions on x86.
inline constexpr float rounder = 12582912.0F;
inline constexpr std::int32_t rounder_bits = 0x4b400000;
inline Ints round(Floats value) { return as<Ints>(value + rounder) - rounder_bits; }

// Use these in place of `/` and xsimd::sqrt, which only approximate on NEON.
#if XSIMD_WITH_NEON64
inline Floats divide(Floats dividend, Floats divisor) { return vdivq_f32(dividend, divisor); }
inline Floats square_root(Floats value) { return vsqrtq_f32(value); }
#else
inline Floats divide(Floats dividend, Floats divisor) { return dividend / divisor; }
inline Floats square_root(Floats value) { return xsimd::sqrt(value); }
#endif

// A lane's even and odd bytes as pairs of 16-bit numbers.
inline Shorts even_unsigned(Ints quad) { return as<Shorts>(quad & 0x00ff00ff); }
inline Shorts odd_unsigned(Ints quad) { return as<Shorts>(as<xsimd::batch<std::uint16_t>>(quad) >> 8); }
inline Shorts even_signed(Ints quad) { return (as<Shorts>(quad) << 8) >> 8; }
inline Shorts odd_signed(Ints quad) { return as<Shorts>(quad) >> 8; }

// dot_shorts: each lane gets the sum of its two 16-bit products.
// dot_bytes, where `has_byte_dot`: each half lane gets the sum of its two 8-bit products.
// dot_quads_add, where has_quad_dot(): each lane adds its four 8-bit products in one instruction.
// In the last two, activations are 0 to 127 and weights are signed.
#if XSIMD_WITH_AVX512BW
inline constexpr bool has_byte_dot = true;
inline Ints dot_shorts(Shorts a, Shorts b) { return _mm512_madd_epi16(a, b); }
inline Shorts dot_bytes(Ints activations, Ints weights) { return _mm512_maddubs_epi16(activations, weights); }
#elif XSIMD_WITH_AVX2
inline constexpr bool has_byte_dot = true;
inline Ints dot_shorts(Shorts a, Shorts b) { return _mm256_madd_epi16(a, b); }
inline Shorts dot_bytes(Ints activations, Ints weights) { return _mm256_maddubs_epi16(activations, weights); }
#elif defined(__wasm_relaxed_simd__)
inline constexpr bool has_byte_dot = true;
inline Ints dot_shorts(Shorts a, Shorts b) { return wasm_i32x4_dot_i16x8(a, b); }
inline Shorts dot_bytes(Ints activations, Ints weights) {
  return wasm_i16x8_relaxed_dot_i8x16_i7x16(weights, activations);
}
#else
inline constexpr bool has_byte_dot = false;
inline Ints dot_shorts(Shorts a, Shorts b) {
#if defined(__wasm_simd128__)
  return wasm_i32x4_dot_i16x8(a, b);
#elif XSIMD_WITH_NEON64
  return vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b));
#else
  const Ints left = as<Ints>(a), right = as<Ints>(b);
  return ((left << 16) >> 16) * ((right << 16) >> 16) + (left >> 16) * (right >> 16);
#endif
}
inline Shorts dot_bytes(Ints activations, Ints weights) {
  return even_unsigned(activations) * even_signed(weights) + odd_unsigned(activations) * odd_signed(weights);
}
#endif

inline Ints add_halves(Shorts halves) { return dot_shorts(halves, Shorts(1)); }

#if XSIMD_WITH_AVX512BW && defined(__AVX512VNNI__)
inline bool has_quad_dot() { return true; }
inline Ints dot_quads_add(Ints sums, Ints activations, Ints weights) {
  return _mm512_dpbusd_epi32(sums, activations, weights);
}
#elif !XSIMD_WITH_AVX512F && defined(__AVXVNNI__)
inline bool has_quad_dot() { return true; }
inline Ints dot_quads_add(Ints sums, Ints activations, Ints weights) {
  return _mm256_dpbusd_avx_epi32(sums, activations, weights);
}
#elif XSIMD_WITH_NEON64 && defined(__ARM_FEATURE_DOTPROD)
inline bool has_quad_dot() { return true; }
inline Ints dot_quads_add(Ints sums, Ints activations, Ints weights) {
  return vdotq_s32(sums, vreinterpretq_s8_s32(activations), vreinterpretq_s8_s32(weights));
}
#elif defined(__wasm_relaxed_simd__)
inline Ints dot_quads_add(Ints sums, Ints activations, Ints weights) {
  return wasm_i32x4_relaxed_dot_i8x16_i7x16_add(weights, activations, sums);
}
// An x86 processor without VNNI imitates the instruction at half the speed of dot_bytes(). Only that imitation
// saturates on operands out of range, which gives it away.
inline bool has_quad_dot() {
  static const bool native = [] {
    const volatile std::int32_t weights = 0x7f7f7f7f, activations = -1;
    return dot_quads_add(Ints(0), Ints(activations), Ints(weights)).get(0) != 2 * INT16_MAX;
  }();
  return native;
}
#else
inline bool has_quad_dot() { return false; }
inline Ints dot_quads_add(Ints sums, Ints activations, Ints weights) {
  return sums + add_halves(dot_bytes(activations, weights));
}
#endif

}  // namespace midfea::simd
