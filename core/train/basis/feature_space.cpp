#include "core/train/basis/feature_space.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/heads/basis.hpp"
#include "core/math/dot_products.hpp"
#include "core/math/simd.hpp"

namespace midfea {
namespace {

// The square of the constant feature. A larger one would regularise the bias less, and slow the descent.
constexpr float bias_feature = 0.1F;
constexpr int slice = 1024;
constexpr int rows_per_product = 128;

// Returns the step.
[[gnu::noinline]] float round_to_bytes(const Eigen::Ref<const Vector>& values, std::int8_t* __restrict bytes) {
  const float largest = std::max(values.lpNorm<Eigen::Infinity>(), 1e-20F), scale = 127 / largest;
  const float* __restrict source = values.data();
  for (Eigen::Index i = 0, count = values.size(); i < count; ++i) {
    bytes[i] = static_cast<std::int8_t>(std::bit_cast<std::int32_t>(source[i] * scale + simd::rounder));
  }
  return largest / 127;
}

[[gnu::noinline]] void decode(const std::uint8_t* __restrict levels, int count, float scale, float* __restrict values) {
  for (int i = 0; i < count; ++i) values[i] = static_cast<float>(levels[i] - feature_zero) * scale;
}

Vector weighted(Vector values, std::span<const Block> blocks, const Vector& weights) {
  for (int b = 0; b < weights.size(); ++b) values.segment(blocks[b].offset, blocks[b].size) *= weights[b];
  return values;
}

}  // namespace

FeatureSpace::FeatureSpace(std::span<const Block> blocks, Vector weights, std::span<const Row> rows, const Host& host)
    : blocks_(blocks.begin(), blocks.end()), weights_(std::move(weights)), host_(host) {
  Directions sum = no_directions(1);
  add(sum, rows, Vector::Constant(rows.size(), 1.0F / static_cast<float>(rows.size())));
  mean_ = sum.sums;
  weighted_mean_ = weighted(mean_, blocks, weights_);
  mean_square_ = mean_.dot(weighted_mean_);
  scale_ = 1 / std::max(1 - mean_square_, 1e-3F);
}

Vector FeatureSpace::likenesses(std::span<const Row> rows) const {
  Vector result = Vector::Zero(rows.size());
  host_.parallel_for(rows.size(), [&](std::size_t r) {
    Eigen::Matrix<float, slice, 1> values;
    for (std::size_t b = 0; b < blocks_.size(); ++b) {
      for (int first = blocks_[b].offset, end = first + blocks_[b].size; first < end; first += slice) {
        const int count = std::min(slice, end - first);
        decode(&rows[r]->levels[first], count, rows[r]->scales[b], values.data());
        result[r] += values.head(count).dot(weighted_mean_.segment(first, count));
      }
    }
  });
  return result;
}

void FeatureSpace::centre(Matrix& gram, const Vector& likenesses) const {
  for (int i = 0; i < gram.cols(); ++i) {
    gram.col(i) = ((gram.col(i) - likenesses).array() + (mean_square_ - likenesses[i])) * scale_ + bias_feature;
  }
}

FeatureSpace::Directions FeatureSpace::no_directions(int count) const {
  return {Matrix::Zero(padded_length(blocks_), count), Vector::Zero(count)};
}

void FeatureSpace::add(Directions& directions, std::span<const Row> rows, const MatrixRef& coefficients) const {
  directions.totals += coefficients.colwise().sum().transpose();
  std::vector<int> used;
  for (int r = 0; r < rows.size(); ++r) {
    if (!coefficients.row(r).isZero(0)) used.push_back(r);
  }
  const Matrix factors = coefficients(used, Eigen::placeholders::all);
  std::vector<std::pair<std::size_t, int>> slices;
  for (std::size_t b = 0; b < blocks_.size(); ++b) {
    for (int done = 0; done < blocks_[b].size; done += slice) slices.emplace_back(b, done);
  }
  host_.parallel_for(slices.size(), [&](std::size_t job) {
    const auto [b, done] = slices[job];
    const int first = blocks_[b].offset + done, count = std::min(slice, blocks_[b].size - done);
    Matrix values;
    for (int start = 0; start < used.size(); start += rows_per_product) {
      values.resize(count, std::min<int>(rows_per_product, static_cast<int>(used.size()) - start));
      for (int i = 0; i < values.cols(); ++i) {
        const Features& row = *rows[used[start + i]];
        decode(&row.levels[first], count, row.scales[b], values.col(i).data());
      }
      directions.sums.middleRows(first, count) += times(values, factors.middleRows(start, values.cols()));
    }
  });
}

int FeatureSpace::grow(format::BasisSpec& basis, int rows) const {
  const std::size_t first = basis.biases.size();
  basis.biases.resize(first + rows);
  basis.steps.resize((first + rows) * blocks_.size());
  basis.values.resize((first + rows) * mean_.size());
  return static_cast<int>(first);
}

void FeatureSpace::quantise_row(const Vector& direction, const Vector& weights, float bias, int row,
                                format::BasisSpec& basis) const {
  basis.biases[row] = bias;
  for (std::size_t b = 0; b < blocks_.size(); ++b) {
    if (weights[b] == 0) continue;
    std::int8_t* bytes = &basis.values[row * static_cast<std::size_t>(mean_.size()) + blocks_[b].offset];
    const float step = round_to_bytes(direction.segment(blocks_[b].offset, blocks_[b].size), bytes);
    basis.steps[row * blocks_.size() + b] = step * weights[b];
  }
}

void FeatureSpace::quantise(const Directions& directions, format::BasisSpec& basis) const {
  const int first = grow(basis, static_cast<int>(directions.totals.size()));
  host_.parallel_for(directions.totals.size(), [&](std::size_t d) {
    const Vector direction = directions.sums.col(d) - directions.totals[d] * mean_;
    const float bias = bias_feature * directions.totals[d] - scale_ * direction.dot(weighted_mean_);
    quantise_row(direction, scale_ * weights_, bias, first + static_cast<int>(d), basis);
  });
}

void FeatureSpace::quantise_from(const MatrixRef& sums, const Vector& origin, const Vector& weights,
                                 format::BasisSpec& basis) const {
  const Vector weighted_origin = weighted(origin, blocks_, weights);
  for (const auto sum : sums.colwise()) quantise_row(sum, weights, -sum.dot(weighted_origin), grow(basis, 1), basis);
}

Matrix project_rows(const format::BasisSpec& basis, std::span<const Block> blocks, std::span<const Row> rows,
                    const Host& host) {
  constexpr std::size_t batch = 8;
  const Basis projection(&basis, blocks);
  Matrix result(projection.rank(), rows.size());
  host.parallel_for((rows.size() + batch - 1) / batch, [&](std::size_t job) {
    std::vector<const Features*> features;
    for (std::size_t r = job * batch; r < std::min(rows.size(), (job + 1) * batch); ++r)
      features.push_back(rows[r].get());
    std::vector<std::int32_t> scratch;
    projection.project(features, result.col(job * batch).data(), scratch);
  });
  return result;
}

std::unique_ptr<format::LayerSpec> quantise_layer(const Matrix& weights, const Vector& biases) {
  auto layer = std::make_unique<format::LayerSpec>();
  layer->values.resize(weights.size());
  layer->biases.assign(biases.begin(), biases.end());
  for (int row = 0; row < weights.rows(); ++row) {
    layer->steps.push_back(round_to_bytes(weights.row(row).transpose(), &layer->values[row * weights.cols()]));
  }
  return layer;
}

}  // namespace midfea
