#include <emscripten/bind.h>

#include <array>
#include <cstdint>

#include "core/math/convolution.hpp"

// Engines have shipped with faults in the vector dot product, some only in the order of its lanes. So the real kernel
// is run once, and each lane is compared with a sum that the compiler worked out.
namespace midfea::bindings {
namespace {

constexpr int columns = Maps::row_multiple, filters = 8, filter_taps = 3;

constexpr int level_at(int i) { return (i * i * 7 + i * 29 + 5) % 128; }

template <int largest>
bool convolves_rightly() {
  static constexpr auto weights = [] {
    std::array<std::int8_t, filters * filter_taps * 4> result{};
    for (int i = 0; i < std::ssize(result); ++i) {
      result[i] = static_cast<std::int8_t>((i * i * 11 + i * 37) % (2 * largest + 1) - largest);
    }
    return result;
  }();
  static constexpr auto expected = [] {
    std::array<std::int32_t, filters * columns> sums{};
    for (int i = 0; i < std::ssize(sums); ++i) {
      for (int k = 0; k < filter_taps * 4; ++k) {
        sums[i] += weights[i / columns * filter_taps * 4 + k] * level_at(i % columns * 4 + k);
      }
    }
    return sums;
  }();

  std::array<std::int32_t, columns + filter_taps> input{};
  for (int i = 0; i < std::ssize(input) * 4; ++i) input[i / 4] |= level_at(i) << (i % 4 * 8);
  std::array<std::int32_t, filters * columns> sums{};
  Convolution(weights, filters).run(input.data(), std::array<int, filter_taps>{0, 1, 2}, columns, sums.data());
  return sums == expected;
}

// Small and large weights take different instructions.
bool gives_known_answers() { return convolves_rightly<20>() && convolves_rightly<127>(); }

}  // namespace

EMSCRIPTEN_BINDINGS(known_answers) { emscripten::function("givesKnownAnswers", &gives_known_answers); }

}  // namespace midfea::bindings
