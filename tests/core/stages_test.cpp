#include <numeric>

#include "core/features/light_normalisation.hpp"
#include "core/features/max_pool_3d.hpp"
#include "core/features/random_projection.hpp"
#include "core/features/soft_convolution.hpp"
#include "core/features/spatial_pyramid.hpp"
#include "core/math/dot_products.hpp"
#include "tests/core/support.hpp"

namespace midfea::testing {
namespace {

// The paper's steps at one pixel, in doubles.
std::vector<double> plain_soft_convolution(const format::SoftConvolutionSpec& spec, const Maps& quads, int left,
                                           int top) {
  const int size = spec.size;
  std::vector<double> responses(spec.steps.size());
  for (std::size_t k = 0; k < responses.size(); ++k) {
    for (int i = 0; i < size * size; ++i) {
      const int x = left + i % size, y = top + i / size;
      responses[k] +=
          spec.filters[k * size * size + i] * spec.steps[k] * (quads.at(y % 2 * 2 + x % 2, x / 2, y / 2) - 64.0);
    }
    if (spec.rectify) responses[k] = std::abs(responses[k]);
  }
  const double mean = std::accumulate(responses.begin(), responses.end(), 0.0) / static_cast<double>(responses.size());
  for (double& response : responses) response = std::max(response - mean, 0.0);
  const double length = std::sqrt(std::inner_product(responses.begin(), responses.end(), responses.begin(),
                                                     double{spec.noise_floor} * spec.noise_floor));
  for (double& response : responses) response /= length;
  return responses;
}

std::vector<int> words_by_distance(const std::vector<std::int8_t>& words, const Maps& maps, int x, int y) {
  const int channels = maps.channels();
  std::vector<int> order(words.size() / channels), closeness(order.size());
  for (std::size_t i = 0; i < words.size(); ++i) {
    const int difference = maps.at(static_cast<int>(i % channels), x, y) - 64 - words[i];
    closeness[i / channels] += difference * difference;
  }
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int word) { return closeness[word]; });
  return order;
}

// Even values, so that half a word's squared length is a whole number and ties are exact.
std::vector<std::int8_t> random_words(int count, int channels, Random& random) {
  auto words = random_weights(count * channels, 20, random);
  for (auto& value : words) value *= 2;
  return words;
}

}  // namespace

TEST_CASE("soft convolution and its pooling match the paper's steps") {
  Random random(7);
  for (const auto& [count, size] : {std::pair(8, 5), {9, 7}, {3, 4}}) {
    const format::SoftConvolutionSpec spec{.size = static_cast<std::uint8_t>(size),
                                           .filters = random_weights(count * size * size, 20, random),
                                           .steps = std::vector(count, 0.02F),
                                           .rectify = count != 9,
                                           .noise_floor = 20};
    const Maps quads = random_maps({21, 6, 4}, random, 64);
    std::vector<StageView> views;
    StageScratch scratch{.views = &views};
    Maps result;
    SoftConvolution(spec).run(quads, result, scratch);
    double worst = 0, worst_shown = 0;
    for (int i = 0; i < result.width() * result.height() * count; ++i) {
      const int k = i % count, x = i / count % result.width(), y = i / count / result.width();
      double largest = 0;
      for (int phase = 0; phase < 4; ++phase) {
        const int px = 2 * x + phase % 2, py = 2 * y + phase / 2;
        const double value = plain_soft_convolution(spec, quads, px, py)[k];
        largest = std::max(largest, value);
        worst_shown =
            std::max(worst_shown, std::abs(views[3].data[(k * views[3].height + py) * views[3].width + px] - value));
      }
      worst = std::max(worst, std::abs(result.at(k, x, y) - 127 * largest));
    }
    CHECK(worst < 0.51);
    CHECK(worst_shown < 1e-4);
  }
}

TEST_CASE("3D max-pooling makes a map for every pair") {
  Random random(8);
  const Maps input = random_maps({11, 3, 9}, random);
  StageScratch scratch;
  Maps result;
  MaxPool3d().run(input, result, scratch);
  REQUIRE(result.channels() == 36);
  for (int first = 0, pair = 0; first < 9; ++first) {
    for (int second = first + 1; second < 9; ++second, ++pair) {
      CHECK(result.at(pair, 10, 2) == std::max(input.at(first, 10, 2), input.at(second, 10, 2)));
    }
  }
}

TEST_CASE("light normalisation keeps contrast and drops exposure") {
  const LightNormalisation stage({.blur_passes = 3, .floor = 0.01F, .gain = 128});
  StageScratch scratch;
  Maps quads;
  for (const int dark : {10, 40, 120}) {
    stage.run(paint(50, 40, [&](int x, int) { return dark * (1 + x % 2) * 0x010101U; }), quads, scratch);
    // The local mean is 1.5 times the dark stripe: 64 - 128 · 0.5 / 2.5 and 64 + 128 · 0.5 / 3.5.
    CHECK(quads.at(2, 12, 10) == 38);
    CHECK(quads.at(1, 12, 10) == 82);
  }
}

TEST_CASE("vector quantisation finds the nearest words in order") {
  Random random(9);
  for (const int count : {5, 32, 150}) {
    const auto words = random_words(count, 12, random);
    const Maps maps = random_maps({37, 2, 12}, random, 64);
    StageScratch scratch;
    std::vector<std::int32_t> nearest;
    VectorQuantisation(words, 12, 3).assign(maps, nearest, scratch);
    for (int x = 0; x < 37; ++x) {
      const auto found = [&](int rank) { return nearest[(3 + rank) * maps.stride() + x]; };
      const auto expected = words_by_distance(words, maps, x, 1);
      CHECK(std::array{found(0), found(1), found(2)} == std::array{expected[0], expected[1], expected[2]});
    }
  }
}

TEST_CASE("the pyramid pools what plain loops pool") {
  Random random(10);
  const int words = 16, channels = 8, side = 12;
  format::WordPyramidSpec spec{
      .words = random_words(words, channels, random), .neighbours = 1, .bins = 3, .levels = {{3, 3}, {2, 1}}};
  std::vector<ScaleState> scales = {{random_maps({side, side, channels}, random, 64)}};
  // The last of the four overlapping cells covers positions 4 to 11.
  std::vector<double> residuals(words * channels), counts(words), lengths(words);
  for (int i = 0; i < 64; ++i) {
    const int x = 4 + i % 8, y = 4 + i / 8, word = words_by_distance(spec.words, scales[0].maps, x, y)[0];
    ++counts[word];
    for (int c = 0; c < channels; ++c)
      residuals[word * channels + c] += scales[0].maps.at(c, x, y) - 64 - spec.words[word * channels + c];
  }
  const auto last_cell = [&](format::Statistic statistic) {
    spec.statistic = statistic;
    const SpatialPyramid pyramid(spec, channels);
    const std::vector<int> sizes = pyramid.block_sizes();
    std::vector<std::uint8_t> levels(round_up(sizes[0], row_alignment) + sizes[1]);
    StageScratch scratch;
    pyramid.encode(scales[0], scratch);
    pyramid.pool(scales, levels.data(), scratch);
    return std::vector<int>(levels.end() - sizes[1] / 4, levels.end());
  };

  const std::vector<int> presence = last_cell(format::Statistic::presence);
  for (int word = 0; word < words; ++word) CHECK((presence[word] > feature_zero) == (counts[word] > 0));

  for (int i = 0; i < words * channels; ++i) lengths[i / channels] += std::abs(residuals[i]);
  for (double& length : lengths) length = std::sqrt(length);
  const double softener = 0.3 * std::accumulate(lengths.begin(), lengths.end(), 0.0) / words;
  const std::vector<int> levels = last_cell(format::Statistic::residuals);
  double product = 0, expected_squares = 0, squares = 0;
  for (int i = 0; i < words * channels; ++i) {
    const double expected =
        std::copysign(std::sqrt(std::abs(residuals[i])), residuals[i]) / (lengths[i / channels] + softener);
    product += expected * (levels[i] - feature_zero);
    expected_squares += expected * expected;
    squares += std::pow(levels[i] - feature_zero, 2);
  }
  CHECK(product / std::sqrt(expected_squares * squares) > 0.999);
}

TEST_CASE("random projection keeps lengths, and its backward pass is its transpose") {
  const RandomProjection projection({.seed = 4, .size = 1000}, 5000);
  Random random(11);
  std::vector<float> input(projection.work_size()), pulled(input.size()), output(1000), probe(1000);
  for (int i = 0; i < 5000; i += 7) input[i] = random.uniform();
  for (float& value : probe) value = random.normal();
  std::vector<float> work = input;
  projection.apply(work.data(), output.data());
  projection.apply_backwards(probe.data(), pulled.data());
  const auto dot = [](const auto& a, const auto& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); };
  CHECK(std::abs(dot(output, output) / 1000 / dot(input, input) - 1) < 0.15);
  CHECK(std::abs(dot(output, probe) - dot(input, pulled)) < 0.01);
}

}  // namespace midfea::testing
