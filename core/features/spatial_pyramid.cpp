#include "core/features/spatial_pyramid.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/features/residual_coding.hpp"
#include "core/math/dot_products.hpp"
#include "core/math/simd.hpp"

namespace midfea {
namespace {

[[gnu::noinline]] void add_to(std::int32_t* __restrict total, const std::int32_t* __restrict part, int count) {
  for (int i = 0; i < count; ++i) total[i] += part[i];
}

}  // namespace

SpatialPyramid::SpatialPyramid(const format::WordPyramidSpec& spec, int channels)
    : quantisation_(spec.words, channels, spec.neighbours),
      bins_(spec.bins),
      summed_channels_(spec.statistic == format::Statistic::residuals ? channels : 0),
      levels_(spec.levels) {
  const std::int64_t per_cell = std::int64_t{quantisation_.words()} * features_per_word();
  check_model(spec.statistic <= format::Statistic::MAX && bins_ >= 1 && bins_ <= 16 && !levels_.empty() &&
                  levels_.size() <= 8 && per_cell * bins_ * bins_ <= limits::features,
              "pyramid");
  int offset = 0;
  for (const format::Level& level : levels_) {
    check_model(level.size() >= 1 && level.size() <= bins_ && level.step() >= 1, "pyramid");
    const int across = cells_across(level), size = level.size();
    for (int i = 0; i < across * across; ++i, offset += static_cast<int>(per_cell)) {
      Cell& cell = cells_.emplace_back(Cell{.offset = offset});
      const int corner = (i / across * bins_ + i % across) * level.step();
      for (int b = 0; b < size * size; ++b) cell.bins.push_back(corner + b / size * bins_ + b % size);
    }
    offset = round_up(offset, row_alignment);
  }
  for (const int value : spec.words) words_.push_back(value + 64);
}

std::vector<int> SpatialPyramid::block_sizes() const {
  std::vector<int> sizes;
  sizes.reserve(levels_.size());
  for (const format::Level& level : levels_) {
    sizes.push_back(cells_across(level) * cells_across(level) * quantisation_.words() * features_per_word());
  }
  return sizes;
}

template <typename Visit>
void SpatialPyramid::for_each_word(const ScaleState& scale, int y, const Visit& visit) const {
  const int width = scale.maps.width(), words = quantisation_.words(), neighbours = quantisation_.neighbours();
  const int first_bin = (2 * y + 1) * bins_ / (2 * scale.maps.height()) * bins_;
  for (int rank = 0; rank < neighbours; ++rank) {
    const std::int32_t* nearest = &scale.nearest[(y * neighbours + rank) * scale.maps.stride()];
    for (int bin = 0, x = 0; bin < bins_; ++bin) {
      const int end = (2 * (bin + 1) * width + bins_) / (2 * bins_), first_entry = (first_bin + bin) * words;
      for (; x < end; ++x) visit(x, first_entry + nearest[x]);
    }
  }
}

void SpatialPyramid::encode(ScaleState& scale, StageScratch& scratch) const {
  quantisation_.assign(scale.maps, scale.nearest, scratch);
  if (scratch.views == nullptr) return;
  StageView view{"", "words", StageView::Kind::words, scale.maps.width(), scale.maps.height(), 1};
  for (int y = 0; y < view.height; ++y) {
    const auto row = scale.nearest.begin() + y * quantisation_.neighbours() * scale.maps.stride();
    view.data.insert(view.data.end(), row, row + view.width);
  }
  scratch.views->push_back(std::move(view));
}

[[gnu::noinline]] void SpatialPyramid::tally_row(const ScaleState& scale, int y, std::int32_t* counts,
                                                 std::int32_t* sums) const {
  const std::int32_t* row = scale.maps.row(0, y);
  const int channels = summed_channels_, plane = scale.maps.plane();
  for_each_word(scale, y, [=](int x, int entry) {
    ++counts[entry];
    const std::int32_t* lane = row + x;
    for (std::int32_t *sum = sums + entry * channels, *end = sum + channels; sum < end; sum += 4, lane += plane) {
      simd::add_bytes(lane, sum);
    }
  });
}

void SpatialPyramid::pool(std::span<const ScaleState> scales, std::uint8_t* levels, StageScratch& scratch) const {
  // One more bin than the picture has, for adding up a cell.
  const int words = quantisation_.words(), per_bin = words * summed_channels_, bins = bins_ * bins_;
  std::int32_t* counts = grown(scratch.sums, (bins + 1) * (words + per_bin));
  std::int32_t* sums = counts + (bins + 1) * words;
  std::fill_n(counts, (bins + 1) * (words + per_bin), 0);
  for (const ScaleState& scale : scales) {
    for (int y = 0; y < scale.maps.height(); ++y) tally_row(scale, y, counts, sums);
  }

  std::int32_t* table = summed_channels_ > 0 ? sums : counts;
  const int per_cell = words * features_per_word();
  for (int bin = 0; summed_channels_ > 0 && bin < bins; ++bin) {
    subtract_words(counts + bin * words, words_, summed_channels_, sums + bin * per_bin);
  }
  for (const Cell& cell : cells_) {
    std::int32_t* total = table + cell.bins[0] * per_cell;
    if (cell.bins.size() > 1) {
      total = static_cast<std::int32_t*>(std::memcpy(table + bins * per_cell, total, per_cell * sizeof(*total)));
      for (const int bin : std::span(cell.bins).subspan(1)) add_to(total, table + bin * per_cell, per_cell);
    }
    if (summed_channels_ > 0) {
      normalise_residuals(total, words, summed_channels_, levels + cell.offset, scratch);
    } else {
      std::transform(total, total + words, levels + cell.offset,
                     [](int count) { return count > 0 ? Maps::highest : feature_zero; });
    }
  }
}

std::vector<StageView> SpatialPyramid::locate(std::span<const ScaleState> scales, const float* evidence) const {
  const int words = quantisation_.words(), per_word = features_per_word();
  std::vector<int> counts(static_cast<std::size_t>(bins_) * bins_ * words);
  for (const ScaleState& scale : scales) {
    for (int y = 0; y < scale.maps.height(); ++y) for_each_word(scale, y, [&](int, int entry) { ++counts[entry]; });
  }
  std::vector<float> shares(counts.size());
  for (const Cell& cell : cells_) {
    for (int word = 0; word < words; ++word) {
      int count = 0;
      for (const int bin : cell.bins) count += counts[bin * words + word];
      if (count == 0) continue;
      const float* first = evidence + cell.offset + word * per_word;
      const float share = std::accumulate(first, first + per_word, 0.0F) / static_cast<float>(count);
      for (const int bin : cell.bins) shares[bin * words + word] += share;
    }
  }
  std::vector<StageView> maps;
  for (const ScaleState& scale : scales) {
    StageView& map =
        maps.emplace_back(StageView{.width = scale.maps.width(), .height = scale.maps.height(), .channels = 1});
    map.data.resize(static_cast<std::size_t>(map.width) * map.height);
    for (int y = 0; y < map.height; ++y) {
      for_each_word(scale, y, [&](int x, int entry) { map.data[y * map.width + x] += shares[entry]; });
    }
  }
  return maps;
}

}  // namespace midfea
