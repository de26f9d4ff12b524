#include <catch2/catch_test_macros.hpp>
#include <set>

#include "core/features/convnet/encoder.hpp"
#include "core/features/convnet/mean_pooling.hpp"
#include "tests/core/convnet/support.hpp"

namespace midfea::convnet {
namespace {

double plain_gaussian_mean(const Tensor& maps, int y, int x) {
  double sum = 0;
  double weights = 0;
  for (int map = 0; map < maps.maps; ++map) {
    for (int v = std::max(0, y - 4); v <= std::min(maps.height - 1, y + 4); ++v) {
      for (int u = std::max(0, x - 4); u <= std::min(maps.width - 1, x + 4); ++u) {
        const double weight = std::exp(-((v - y) * (v - y) + (u - x) * (u - x)) / (2 * 1.591 * 1.591));
        sum += weight * maps.row(map, v)[u];
        weights += weight;
      }
    }
  }
  return sum / weights;
}

template <typename Value>
Tensor tabulate(Shape shape, Value value) {
  Tensor tensor(shape);
  for (int i = 0; i < shape.size(); ++i) {
    tensor.values[i] = value(i / static_cast<int>(shape.area()), i / shape.width % shape.height, i % shape.width);
  }
  return tensor;
}

}  // namespace

TEST_CASE("the encoders follow the paper's formulas", "[convnet]") {
  for (int i = -1200; i <= 1200; ++i) {
    const double s = i / 100.;
    REQUIRE(std::abs(GainTanh{1.5F}(s)-1.5 * std::tanh(s)) < 2e-4);
    for (const double beta : {0.5, 5., 50.}) {
      for (const double b : {0., 0.3, 2.}) {
        const double exact = std::log(std::exp(beta * b) + std::exp(beta * std::abs(s)) - 1) / beta - b;
        REQUIRE(std::abs(SmoothShrinkage{float(beta), float(b)}(s)-std::copysign(exact, s)) < 1e-4);
      }
    }
  }
}

TEST_CASE("correlation matches plain loops, and convolution is its adjoint", "[convnet]") {
  Random random(1);
  for (int trial = 0; trial < 40; ++trial) {
    const bool sparse = trial % 2 == 1;
    const int inputs = sparse ? 12 : 1 + random.below(6);
    FilterBank bank = FilterBank::random(inputs, 1 + random.below(9), sparse ? 8 : inputs, 1 + random.below(5), random);
    bank.step = 1 + random.below(3);
    const Tensor input = noise({inputs, 5 + int(random.below(40)), 5 + int(random.below(40))}, random);
    Tensor output;
    correlate(bank, input, output);
    const Tensor plain = tabulate(output, [&](int map, int y, int x) {
      double sum = 0;
      for_each_tap(bank, input, map, y, x, [&](float weight, int at) { sum += weight * input.values[at]; });
      return sum;
    });
    REQUIRE(relative_error(output.values, plain.values) < 1e-5);

    Tensor back;
    convolve(bank, plain, input, back);
    REQUIRE(std::abs(dot(back.values, input.values) / dot(plain.values, plain.values) - 1) < 1e-5);
  }
}

TEST_CASE("a sparse table gives each map distinct inputs, and uses all inputs equally", "[convnet]") {
  Random random(2);
  const FilterBank bank = FilterBank::random(64, 256, 16, 1, random);
  for (int input = 0; input < 64; ++input) CHECK(std::ranges::count(bank.sources, input) == 64);
  std::set<std::set<int>> choices;
  for (auto row = bank.sources.begin(); row != bank.sources.end(); row += 16) {
    REQUIRE(choices.emplace(row, row + 16).first->size() == 16);
  }
  CHECK(choices.size() > 200);
}

TEST_CASE("contrast normalisation matches its definition", "[convnet]") {
  Random random(3);
  for (const Shape shape : {Shape{1, 21, 30}, Shape{5, 13, 3}}) {
    Tensor maps = noise(shape, random);
    const Tensor centred =
        tabulate(shape, [&](int map, int y, int x) { return maps.row(map, y)[x] - plain_gaussian_mean(maps, y, x); });
    const Tensor squares = tabulate(shape, [&](int map, int y, int x) { return std::pow(centred.row(map, y)[x], 2); });
    const Tensor deviation =
        tabulate(shape, [&](int /*map*/, int y, int x) { return std::sqrt(plain_gaussian_mean(squares, y, x)); });
    const float floor = std::reduce(deviation.values.begin(), deviation.values.end()) / shape.size();
    const Tensor plain = tabulate(
        shape, [&](int map, int y, int x) { return centred.row(map, y)[x] / std::max(floor, deviation.row(0, y)[x]); });
    ContrastState state;
    normalise_contrast({9, 0}, maps, state);
    CHECK(relative_error(maps.values, plain.values) < 1e-4);
  }
}

TEST_CASE("a flat picture normalises to zero", "[convnet]") {
  const Image picture{20, 20, std::vector<std::uint32_t>(400, 0xffc8c8c8)};
  Tensor grey;
  ContrastState state;
  normalise_picture({9, 0}, picture, grey, state);
  for (const float value : grey.values) REQUIRE(std::abs(value) < 0.01);
}

TEST_CASE("mean pooling of a ramp gives the ramp at each square's centre", "[convnet]") {
  const Tensor ramp = tabulate({2, 18, 23}, [](int map, int y, int x) { return 100 * map + 3 * y + x; });
  Tensor pooled;
  std::vector<float> sums;
  pool_means(ramp, 6, 4, pooled, sums);
  const Tensor centres = tabulate({2, 4, 5}, [](int map, int y, int x) { return 100 * map + 12 * y + 4 * x + 10; });
  CHECK(relative_error(pooled.values, centres.values) < 1e-6);
}

}  // namespace midfea::convnet
