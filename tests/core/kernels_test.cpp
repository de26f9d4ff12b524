#include "core/math/accumulators.hpp"
#include "core/math/convolution.hpp"
#include "core/math/dot_products.hpp"
#include "tests/core/support.hpp"

namespace midfea::testing {
namespace {

template <typename Sum>
int accumulate_quads(const std::vector<std::int32_t>& activations, const std::vector<std::int8_t>& weights,
                     int lowest) {
  Sum sum;
  for (std::size_t i = 0; i < activations.size(); ++i) {
    std::int32_t quad = 0;
    std::memcpy(&quad, &weights[4 * i], 4);
    for (int part = 0; part < Sum::parts; ++part) {
      sum.add(Sum::activation_part(simd::Ints(activations[i]), part), Sum::weight_part(simd::Ints(quad), part));
    }
  }
  return sum.total(lowest).first();
}

}  // namespace

TEST_CASE("every accumulator gives the plain sum, even at the ends of the 16-bit range") {
  const std::vector<std::int8_t> weights = {127, -127, 100, 29, -100, 33, 0, 0};
  const int lowest = -227 * 127;
  for (int pattern = 0; pattern < 64; ++pattern) {
    std::vector<std::int32_t> activations(2);
    int expected = 0;
    for (int i = 0; i < 6; ++i) {
      const int level = (pattern >> i & 1) * 127;
      activations[i / 4] |= level << (i % 4 * 8);
      expected += level * weights[i];
    }
    CHECK(accumulate_quads<simd::NarrowSum>(activations, weights, lowest) == expected);
    CHECK(accumulate_quads<simd::ByteSum>(activations, weights, lowest) == expected);
    CHECK(accumulate_quads<simd::QuadSum>(activations, weights, lowest) == expected);
    CHECK(accumulate_quads<simd::ShortSum>(activations, weights, lowest) == expected);
  }
}

TEST_CASE("the convolution matches plain loops for any sizes, with small and large weights") {
  Random random(1);
  for (int trial = 0; trial < 40; ++trial) {
    const int size = 1 + trial % 3, spacing = 1 + trial % 2, outputs = 1 + static_cast<int>(random.below(11));
    const Shape shape{5 + static_cast<int>(random.below(70)), 5, 4 + 4 * static_cast<int>(random.below(3))};
    const Maps maps = random_maps(shape, random);
    const auto weights = random_weights(outputs * size * size * shape.channels, trial < 20 ? 4 : 127, random);
    const Convolution convolution(weights, outputs);
    const int width = shape.width - (size - 1) * spacing;
    std::vector<int> offsets;
    window_offsets(maps, size, spacing, offsets);
    std::vector<std::int32_t> sums(convolution.sums_size(width));
    convolution.run(maps.row(0, 0), offsets, width, sums.data());

    int wrong = 0;
    for (int i = 0; i < outputs * width; ++i) {
      const int output = i / width, x = i % width, length = size * size * shape.channels;
      int expected = 0;
      for (int w = 0; w < length; ++w) {
        const int cell = w / shape.channels;
        expected += weights[output * length + w] *
                    maps.at(w % shape.channels, x + cell % size * spacing, cell / size * spacing);
      }
      wrong += sums[output * Convolution::row_length(width) + x] != expected ? 1 : 0;
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE("requantising rounds and clamps") {
  Maps maps;
  maps.resize({1, 1, 4});
  std::vector<std::int32_t> sums(4 * Convolution::row_length(1));
  const std::array values = {-5000, 21, 100, 90000};
  for (int c = 0; c < 4; ++c) sums[c * Convolution::row_length(1)] = values[c];
  requantise(sums.data(), std::array{1.0F, 0.3F, -0.5F, 1.0F}.data(), std::array{0.0F, 1.0F, 64.0F, 0.0F}.data(), maps,
             0);
  CHECK(std::array<int, 4>{maps.at(0, 0, 0), maps.at(1, 0, 0), maps.at(2, 0, 0), maps.at(3, 0, 0)} ==
        std::array{0, 7, 14, 127});
}

TEST_CASE("dot products match plain loops for any number of rows") {
  Random random(2);
  const int length = 3 * row_alignment;
  for (int rows = 1; rows < 10; ++rows) {
    const int columns = 10 - rows;
    std::vector<std::uint8_t> levels(rows * length);
    for (auto& level : levels) level = random.below(128);
    const auto values = random_weights(columns * length, 127, random);
    std::vector<const std::uint8_t*> features(rows);
    std::vector<const std::int8_t*> weights(columns);
    for (int r = 0; r < rows; ++r) features[r] = &levels[r * length];
    for (int c = 0; c < columns; ++c) weights[c] = &values[c * length];
    std::vector<std::int32_t> results(rows * columns);
    dot_products(features, weights, row_alignment, length - row_alignment, results.data());
    for (int i = 0; i < rows * columns; ++i) {
      const std::int8_t* weight = weights[i % columns];
      int expected = 0;
      for (int k = row_alignment; k < length; ++k) expected += (features[i / columns][k] - feature_zero) * weight[k];
      CHECK(centred(results[i], zero_product(weight + row_alignment, length - row_alignment)) == expected);
    }
  }
}

}  // namespace midfea::testing
