#include "core/train/convnet/line_products.hpp"

#include <algorithm>
#include <array>

#include "core/math/accumulators.hpp"

namespace midfea::convnet {
namespace {

// Twelve sums and their operands fill the sixteen registers of x86.
constexpr int tall = 4;
constexpr int wide = line_multiple / simd::lanes;

struct Tile {
  simd::Floats sums[tall][wide] = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}, {0, 0, 0}};

  template <typename Left, typename Right>
  [[gnu::always_inline]] void add(Left left, Right right) {
    const simd::Floats across[wide] = {right(0), right(1), right(2)};
    simd::unrolled<tall>([&](int i) {
      const simd::Floats down = left(i);
      simd::unrolled<wide>([&](int j) { sums[i][j] = xsimd::fma(down, across[j], sums[i][j]); });
    });
  }
};

// Past the end, the last line repeats.
template <int count>
std::array<Lines::Line, count> lines_from(const Lines& matrix, std::size_t first) {
  std::array<Lines::Line, count> lines{};
  for (int i = 0; i < count; ++i) lines[i] = matrix.lines[std::min(first + i, matrix.lines.size() - 1)];
  return lines;
}

}  // namespace

void add_weighted_lines(const float* weights, const Lines& from, int length, Lines& to) {
  for (std::size_t first = 0; first < to.lines.size(); first += tall) {
    const auto rows = lines_from<tall>(to, first);
    for (int at = 0; at < length; at += line_multiple) {
      Tile tile;
      for (const Lines::Line line : from.lines) {
        const float* values = from.values.data() + at + line.start;
        const float* factors = weights + line.weight;
        tile.add([&](int i) { return simd::Floats(factors[rows[i].weight]); },
                 [&](int j) { return simd::Floats::load_unaligned(values + j * simd::lanes); });
      }
      simd::unrolled<tall * wide>([&](int k) {
        if (first + k / wide >= to.lines.size()) return;
        float* sums = to.values.data() + rows[k / wide].start + at + k % wide * simd::lanes;
        (simd::Floats::load_unaligned(sums) + tile.sums[k / wide][k % wide]).store_unaligned(sums);
      });
    }
  }
}

void add_line_products(const Lines& left, const Lines& right, int length, float* weights) {
  for (std::size_t top = 0; top < left.lines.size(); top += tall) {
    const auto rows = lines_from<tall>(left, top);
    for (std::size_t first = 0; first < right.lines.size(); first += wide) {
      const auto columns = lines_from<wide>(right, first);
      Tile tile;
      for (int at = 0; at < length; at += simd::lanes) {
        tile.add([&](int i) { return simd::Floats::load_unaligned(left.values.data() + rows[i].start + at); },
                 [&](int j) { return simd::Floats::load_unaligned(right.values.data() + columns[j].start + at); });
      }
      simd::unrolled<tall * wide>([&](int k) {
        if (top + k / wide >= left.lines.size() || first + k % wide >= right.lines.size()) return;
        weights[rows[k / wide].weight + columns[k % wide].weight] += xsimd::reduce_add(tile.sums[k / wide][k % wide]);
      });
    }
  }
}

}  // namespace midfea::convnet
