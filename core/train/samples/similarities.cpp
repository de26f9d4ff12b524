#include "core/train/samples/similarities.hpp"

#include <algorithm>

#include "core/math/dot_products.hpp"

namespace midfea {
namespace {

constexpr std::size_t fresh_rows = 24;
constexpr std::size_t rows_per_job = 32;
// This much of all the fresh rows stays in the cache while the old rows stream past.
constexpr int cached_length = 4096;

}  // namespace

void Similarities::keep_only(std::span<const Row> rows) {
  std::vector<int> kept;
  for (const Row& row : rows) {
    if (const auto found = positions_.find(row.get()); found != positions_.end()) kept.push_back(found->second);
  }
  if (kept.size() == rows_.size()) return;
  std::ranges::sort(kept);
  positions_.clear();
  for (int i = 0; i < kept.size(); ++i) {
    if (kept[i] != i) {
      Matrix narrower(blocks_.size(), i + 1);
      for (int j = 0; j <= i; ++j) narrower.col(j) = lower_[kept[i]].col(kept[j]);
      lower_[i] = std::move(narrower);
      rows_[i] = rows_[kept[i]];
    }
    positions_[rows_[i].get()] = i;
  }
  rows_.resize(kept.size());
  lower_.resize(kept.size());
}

void Similarities::append(std::span<const Row> fresh, const Host& host) {
  const std::size_t first = rows_.size(), count = fresh.size(), length = padded_length(blocks_);
  std::vector<std::int8_t> values(count * length);
  std::vector<const std::int8_t*> weights;
  std::vector<std::int32_t> zeros;
  for (const Row& row : fresh) {
    std::int8_t* signed_row = &values[weights.size() * length];
    std::ranges::transform(row->levels, signed_row, [](int level) { return level - feature_zero; });
    weights.push_back(signed_row);
    for (const Block& block : blocks_) zeros.push_back(zero_product(signed_row + block.offset, block.padded_size()));
    positions_[row.get()] = static_cast<int>(rows_.size());
    rows_.push_back(row);
    lower_.emplace_back(blocks_.size(), rows_.size());
  }
  host.parallel_for((rows_.size() + rows_per_job - 1) / rows_per_job, [&](std::size_t job) {
    const auto others =
        std::span(rows_).subspan(job * rows_per_job).first(std::min(rows_per_job, rows_.size() - job * rows_per_job));
    std::vector<const std::uint8_t*> levels;
    for (const Row& row : others) levels.push_back(row->levels.data());
    std::vector<std::int32_t> part(others.size() * count);
    for (std::size_t b = 0; b < blocks_.size(); ++b) {
      std::vector<std::uint32_t> sums(part.size());
      for (int done = 0, size = blocks_[b].padded_size(); done < size; done += cached_length) {
        dot_products(levels, weights, blocks_[b].offset + done, std::min(cached_length, size - done), part.data());
        std::transform(part.begin(), part.end(), sums.begin(), sums.begin(), std::plus<std::uint32_t>());
      }
      for (std::size_t o = 0; o < others.size(); ++o) {
        const std::size_t other = job * rows_per_job + o;
        for (std::size_t f = other > first ? other - first : 0; f < count; ++f) {
          const float product = centred(static_cast<std::int32_t>(sums[o * count + f]), zeros[f * blocks_.size() + b]);
          lower_[first + f](b, other) = product * (fresh[f]->scales[b] * others[o]->scales[b]);
        }
      }
    }
  });
}

Task<> Similarities::cover(std::vector<Row> rows, bool in_full, const Host& host) {
  keep_only(rows);
  const auto total = static_cast<float>(rows.size());
  std::erase_if(rows, [&](const Row& row) { return positions_.contains(row.get()); });
  for (std::span<const Row> rest = rows; rest.size() >= (in_full ? 1 : fresh_rows);) {
    const std::size_t count = std::min(fresh_rows, rest.size());
    append(rest.first(count), host);
    rest = rest.subspan(count);
    const float share = static_cast<float>(rows_.size()) / total;
    co_yield Progress{"comparing samples", share * share};
  }
}

Matrix Similarities::gram(std::span<const Row> rows, const Vector& weights) const {
  std::vector<int> at;
  at.reserve(rows.size());
  for (const Row& row : rows) at.push_back(positions_.at(row.get()));
  Matrix result(rows.size(), rows.size());
  Vector mixed;
  for (std::size_t i = 0; i < at.size(); ++i) {
    mixed.setZero(at[i] + 1);
    for (int b = 0; b < weights.size(); ++b) {
      if (weights[b] != 0) mixed += weights[b] * lower_[at[i]].row(b).transpose();
    }
    for (std::size_t j = 0; j < at.size(); ++j) {
      if (at[j] <= at[i]) result(j, i) = result(i, j) = mixed[at[j]];
    }
  }
  return result;
}

}  // namespace midfea
