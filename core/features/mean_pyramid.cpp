#include "core/features/mean_pyramid.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"
#include "core/features/features.hpp"
#include "core/math/dot_products.hpp"
#include "core/math/simd.hpp"

namespace midfea {
namespace {

// Neighbouring cells share a position where the maps do not divide evenly.
struct MeanCell {
  int left, right, top, bottom;

  MeanCell(const Maps& maps, int cells, int index)
      : left(index % cells * maps.width() / cells),
        right(((index % cells + 1) * maps.width() - 1) / cells + 1),
        top(index / cells * maps.height() / cells),
        bottom(((index / cells + 1) * maps.height() - 1) / cells + 1) {}

  float area() const { return static_cast<float>((right - left) * (bottom - top)); }
};

void roots_of_means(const Maps& maps, const MeanCell& cell, std::vector<std::int32_t>& sums, float* roots) {
  sums.assign(maps.channels(), 0);
  for (int group = 0; group < maps.shape().groups(); ++group) {
    std::int32_t four[4] = {};
    for (int y = cell.top; y < cell.bottom; ++y) {
      for (int x = cell.left; x < cell.right; ++x) simd::add_bytes(maps.row(group, y) + x, four);
    }
    std::ranges::copy(four, &sums[4 * group]);
  }
  std::ranges::transform(sums, roots,
                         [area = cell.area()](int sum) { return std::sqrt(static_cast<float>(sum) / area); });
}

}  // namespace

MeanPyramid::MeanPyramid(const format::MeanPyramidSpec& spec, Shape maps) : spec_(spec) {
  const auto fits = [](int cells) { return cells >= 1 && cells <= 16; };
  const auto is_root = [](float centre) { return centre >= 0 && centre <= Maps::highest; };
  check_model(!spec.cells.empty() && spec.cells.size() <= 8 && std::ranges::all_of(spec.cells, fits) &&
                  maps.channels % 4 == 0 && spec.centre.size() == maps.channels &&
                  std::ranges::all_of(spec.centre, is_root),
              "pyramid");
}

std::vector<int> MeanPyramid::block_sizes() const {
  std::vector<int> sizes;
  for (const int cells : spec_.cells) sizes.push_back(cells * cells * static_cast<int>(spec_.centre.size()));
  return sizes;
}

void MeanPyramid::pool(std::span<const ScaleState> scales, std::uint8_t* levels, StageScratch& scratch) const {
  const Maps& maps = scales[0].maps;
  for (const int cells : spec_.cells) {
    const int size = cells * cells * maps.channels();
    float* values = grown(scratch.reals[0], size);
    for (int cell = 0; cell < cells * cells; ++cell) {
      float* roots = values + cell * maps.channels();
      roots_of_means(maps, MeanCell(maps, cells, cell), scratch.sums, roots);
      std::transform(roots, roots + maps.channels(), spec_.centre.begin(), roots, std::minus());
    }
    quantise_levels({values, values + size}, levels);
    levels += round_up(size, row_alignment);
  }
}

// A feature is the mean over its cell of level / root - centre, and each position gets its term of that.
std::vector<StageView> MeanPyramid::locate(std::span<const ScaleState> scales, const float* evidence) const {
  const Maps& maps = scales[0].maps;
  StageView map{.width = maps.width(), .height = maps.height(), .channels = 1};
  map.data.resize(static_cast<std::size_t>(map.width) * map.height);
  std::vector<std::int32_t> sums;
  std::vector<float> roots(maps.channels());
  for (const int cells : spec_.cells) {
    for (int index = 0; index < cells * cells; ++index) {
      const MeanCell cell(maps, cells, index);
      roots_of_means(maps, cell, sums, roots.data());
      for (int c = 0; c < maps.channels(); ++c) {
        const float total = evidence[index * maps.channels() + c];
        if (total == 0 || roots[c] == spec_.centre[c]) continue;
        const float weight = total / (roots[c] - spec_.centre[c]) / cell.area();
        for (int y = cell.top; y < cell.bottom; ++y) {
          for (int x = cell.left; x < cell.right; ++x) {
            const int level = maps.at(c, x, y);
            map.data[y * map.width + x] += weight * ((level > 0 ? level / roots[c] : 0) - spec_.centre[c]);
          }
        }
      }
    }
    evidence += round_up(cells * cells * maps.channels(), row_alignment);
  }
  return {map};
}

}  // namespace midfea
