#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>

#include "core/train/convnet/coordinate_descent.hpp"
#include "core/train/convnet/dictionary_learning.hpp"
#include "core/train/convnet/encoder_learning.hpp"
#include "core/train/convnet/steepest_descent.hpp"
#include "tests/core/convnet/support.hpp"

namespace midfea::convnet {
namespace {

struct Solution {
  std::vector<double> code;
  double loss = 0;
};

// Cyclic coordinate descent on an explicit residual, in double precision. It shares no code with the solvers.
Solution plain_minimum(const FilterBank& dictionary, const CodingProblem& problem) {
  const Shape shape = dictionary.output_shape(problem.target);
  std::vector<double> residual(problem.target.values.begin(), problem.target.values.end());
  Solution solution{std::vector<double>(shape.size())};
  const auto predicted = [&](int i) { return problem.prediction ? problem.prediction->values[i] : 0.; };
  for (double largest = 1; largest > 1e-8;) {
    largest = 0;
    for (int i = 0; i < shape.size(); ++i) {
      const auto taps = [&](auto visit) {
        for_each_tap(dictionary, problem.target, i / shape.area(), i / shape.width % shape.height, i % shape.width,
                     visit);
      };
      double beta = solution.code[i] + problem.pull * predicted(i);
      taps([&](double weight, int at) { beta += weight * residual[at]; });
      const double best = std::copysign(std::max(std::abs(beta) - problem.sparsity, 0.), beta) / (1 + problem.pull);
      const double change = best - solution.code[i];
      taps([&](double weight, int at) { residual[at] -= weight * change; });
      solution.code[i] = best;
      largest = std::max(largest, std::abs(change));
    }
  }
  for (const double error : residual) solution.loss += error * error / 2;
  for (int i = 0; i < shape.size(); ++i) {
    const double z = solution.code[i];
    solution.loss += problem.sparsity * std::abs(z) + problem.pull * std::pow(z - predicted(i), 2) / 2;
  }
  return solution;
}

// Filters of `dictionary` scattered thinly, with a little noise.
std::vector<Tensor> planted_pictures(const FilterBank& dictionary, Random& random) {
  std::vector<Tensor> pictures(40);
  const Shape shape{1, 48, 48};
  for (Tensor& picture : pictures) {
    Tensor code(dictionary.output_shape(shape));
    for (int i = 0; i < 30; ++i) code.values[random.below(code.size())] = random.uniform(2, 4) * (i % 2 ? 1 : -1);
    convolve(dictionary, code, shape, picture);
    for (float& value : picture.values) value += 0.02F * random.normal();
  }
  return pictures;
}

// The best cosine with any learned filter. Sign and position are arbitrary in a convolutional dictionary.
float best_match(const FilterBank& planted, int map, const FilterBank& learned) {
  Tensor canvas({1, 3 * learned.size, 3 * learned.size});
  for (int i = 0; i < planted.kernel_area(); ++i) {
    canvas.row(0, learned.size + i / planted.size)[learned.size + i % planted.size] = planted.filter(map)[i];
  }
  Tensor cosines;
  correlate(learned, canvas, cosines);
  return std::max(std::ranges::max(cosines.values), -std::ranges::min(cosines.values));
}

}  // namespace

TEST_CASE("ConvCoD reaches a plain solver's minimum, with exact zeros in the same places", "[convnet]") {
  const int trial = GENERATE(range(0, 12));
  Random random(10, trial);
  const bool sparse_table = trial % 3 == 0;
  const int inputs = sparse_table ? 8 : trial % 3;
  const FilterBank dictionary =
      FilterBank::random(inputs, 2 + random.below(10), sparse_table ? 4 : inputs, 3 + random.below(3), random);
  const Tensor target = noise({inputs, 5 + int(random.below(10)), 5 + int(random.below(10))}, random);
  const Tensor prediction = noise(dictionary.output_shape(target), random, 0.3F);
  const CodingProblem problem = trial % 2 ? CodingProblem{target, 0.8F} : CodingProblem{target, 0.8F, &prediction, 1};
  const Solution plain = plain_minimum(dictionary, problem);

  CoordinateDescent solver;
  solver.set_dictionary(dictionary);
  Tensor code;
  Tensor residual;
  CHECK(solver.solve(problem, 1e-5F, 1'000'000, code) < 1'000'000);
  CHECK(std::abs(coding_loss(dictionary, problem, code, residual) / plain.loss - 1) < 1e-5);
  for (std::size_t i = 0; i < code.size(); ++i) {
    REQUIRE(std::abs(code.values[i] - plain.code[i]) < 5e-3);
    if (plain.code[i] == 0) REQUIRE(code.values[i] == 0);
  }
  CHECK(std::ranges::count(code.values, 0.F) > code.size() / 3);

  steepest_descent(dictionary, problem, 1000, code);
  CHECK(std::abs(coding_loss(dictionary, problem, code, residual) / plain.loss - 1) < 0.01);
}

TEST_CASE("steepest descent lowers the loss however alike the filters are", "[convnet]") {
  const float likeness = GENERATE(range(0.F, 0.1F, 0.004F));
  Random random(13);
  FilterBank dictionary = FilterBank::random(1, 64, 1, 9, random);
  for (float& weight : dictionary.weights) weight += likeness;
  dictionary.normalise();
  const Tensor target = noise({1, 25, 25}, random);
  const CodingProblem problem{target, 0.5F};
  Tensor code;
  Tensor residual;
  steepest_descent(dictionary, problem, 50, code);
  CAPTURE(likeness);
  CHECK(coding_loss(dictionary, problem, code, residual) < energy_of(target.values) / 2);
}

TEST_CASE("the mask weights a pixel by the share of windows that cover it", "[convnet]") {
  Random random(11);
  FilterBank box = FilterBank::random(1, 1, 1, 4, random);
  std::ranges::fill(box.weights, 1.F / 16);
  Tensor picture({1, 9, 12});
  Tensor windows(box.output_shape(picture));
  std::ranges::fill(picture.values, 1.F);
  std::ranges::fill(windows.values, 1.F);
  Tensor coverage;
  convolve(box, windows, picture, coverage);
  mask_border(4, picture);
  CHECK(relative_error(picture.values, coverage.values) < 1e-6);
}

TEST_CASE("a planted dictionary is recovered, and the encoder learns to predict its codes", "[convnet]") {
  const auto [inference, encoder] = GENERATE(std::pair{Inference::coordinate_descent, format::ConvEncoder::shrinkage},
                                             std::pair{Inference::steepest_descent, format::ConvEncoder::tanh});
  Random random(12);
  const FilterBank planted = FilterBank::random(1, 4, 1, 5, random);
  const std::vector<Tensor> pictures = planted_pictures(planted, random);
  Stage stage = Stage::random(1, {.maps = 8, .size = 7, .encoder = encoder}, random);
  Stage start = stage;
  learn_stage(stage, pictures, {.inference = inference, .sparsity = 0.5F, .samples = 1200}, 1).finish();

  for (int map = 0; map < planted.maps; ++map) {
    CHECK(best_match(planted, map, start.filters) < 0.7);
    CHECK(best_match(planted, map, stage.dictionary) > 0.95);
  }
  CHECK(stage.losses.back() < 0.8 * stage.losses.front());

  CoordinateDescent solver;
  solver.set_dictionary(stage.dictionary);
  Tensor code;
  solver.solve({pictures[0], 0.5F}, 1e-3F, 100'000, code);
  const auto error = [&](Stage& of) {
    return relative_error(EncoderLearner(of).predict(pictures[0]).values, code.values);
  };
  // Predicting zero scores 1. One layer cannot let a filter explain away its neighbours, and tanh cannot give zeros.
  CHECK(error(start) > 1);
  CHECK(error(stage) < (encoder == format::ConvEncoder::shrinkage ? 0.75 : 0.97));
}

}  // namespace midfea::convnet
