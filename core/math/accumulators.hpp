#pragma once

#include <utility>

#include "core/math/simd.hpp"

// Five ways to sum 8-bit products, so that a kernel is written once and compiled for whichever suits the processor.
// Each takes its operands in `parts` pieces. total() is given the lowest sum that is possible.
namespace midfea::simd {

// Calls body(0) to body(count - 1) with no loop, which keeps a tile of accumulators in registers.
template <int count, typename Body>
[[gnu::always_inline]] inline void unrolled(const Body& body) {
  [&]<int... i>(std::integer_sequence<int, i...>) { (body(i), ...); }(std::make_integer_sequence<int, count>());
}

struct WholeOperands {
  static constexpr int parts = 1;
  static Ints activation_part(Ints quad, int /*part*/) { return quad; }
  static Ints weight_part(Ints quad, int /*part*/) { return quad; }
};

struct QuadSum : WholeOperands {
  Ints sum{0};
  void add(Ints activations, Ints weights) { sum = dot_quads_add(sum, activations, weights); }
  Ints total(int /*lowest*/) const { return sum; }
};

struct ByteSum : WholeOperands {
  Ints sum{0};
  void add(Ints activations, Ints weights) { sum += add_halves(dot_bytes(activations, weights)); }
  Ints total(int /*lowest*/) const { return sum; }
};

// The 16-bit halves wrap freely. A sum known to lie within 65,535 of `lowest` is still recovered exactly.
struct NarrowSum : WholeOperands {
  Shorts sum{0};
  void add(Ints activations, Ints weights) { sum += dot_bytes(activations, weights); }
  Ints total(int lowest) const { return ((add_halves(sum) - lowest) & 0xffff) + lowest; }
};

// For sums so short that neither half can leave 16 bits.
struct HalfSum : WholeOperands {
  Shorts sum{0};
  void add(Ints activations, Ints weights) { sum += dot_bytes(activations, weights); }
  Ints total(int /*lowest*/) const { return add_halves(sum); }
};

struct ShortSum {
  static constexpr int parts = 2;
  static Ints activation_part(Ints quad, int part) {
    return as<Ints>(part == 0 ? even_unsigned(quad) : odd_unsigned(quad));
  }
  static Ints weight_part(Ints quad, int part) { return as<Ints>(part == 0 ? even_signed(quad) : odd_signed(quad)); }

  Ints sum{0};
  void add(Ints activations, Ints weights) { sum += dot_shorts(as<Shorts>(activations), as<Shorts>(weights)); }
  Ints total(int /*lowest*/) const { return sum; }
};

}  // namespace midfea::simd
