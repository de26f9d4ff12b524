#pragma once

#include <algorithm>

namespace midfea::convnet {

// One input map, copied once for each column of a filter and cut to the output's width. What a tap sees at every output
// position is then one unbroken run, so no vector is wasted on the ends of short rows. Unfolding every window would do
// the same with `size` times the copying.
struct ColumnLayout {
  int size;
  int step;
  int height;  // both of the output
  int width;

  int length() const { return size * phases() * plane(); }
  // Where the run of the tap in column x and row y starts.
  int offset(int x, int y) const { return (x * phases() + y % step) * plane() + y / step * width; }

  // Calls pair(input value, copied value) for all that column x of the filter reads.
  template <typename Input, typename Copy, typename Pair>
  void pair_column(int x, Input* input, int input_width, Copy* copy, Pair pair) const {
    const int count = width;
    const int stride = step;
    for (int phase = 0; phase < phases(); ++phase) {
      Copy* to = copy + offset(x, phase);
      for (int y = phase; y < (height - 1) * stride + size; y += stride, to += count) {
        Input* from = input + y * input_width + x;
        // Rows are short, so the compiler's wide unrolled loop would seldom be entered.
#pragma clang loop vectorize(assume_safety) interleave(disable)
        for (int i = 0; i < count; ++i) pair(from[i * stride], to[i]);
      }
    }
  }

 private:
  int phases() const { return std::min(step, size); }
  int plane() const { return (height + (size - 1) / step) * width; }
};

}  // namespace midfea::convnet
