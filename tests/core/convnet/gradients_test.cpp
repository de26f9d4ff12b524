#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <functional>
#include <utility>

#include "core/train/convnet/encoder_learning.hpp"
#include "core/train/convnet/fine_tuning.hpp"
#include "core/train/convnet/sparse_coding.hpp"
#include "tests/core/convnet/support.hpp"

namespace midfea::convnet {
namespace {

using format::ConvEncoder;

std::vector<float> numerical_gradient(std::span<float> values, const std::function<double()>& loss,
                                      float step = 1e-3F) {
  std::vector<float> gradient;
  for (float& value : values) {
    const float original = std::exchange(value, value + step);
    const double above = loss();
    value = original - step;
    gradient.push_back((above - loss()) / (2 * step));
    value = original;
  }
  return gradient;
}

// A difference that straddles the kink of an absolute value or a maximum is off, which sets the tolerance.
void check_gradient(std::span<const float> analytic, std::span<float> values, const std::function<double()>& loss) {
  const std::vector<float> numerical = numerical_gradient(values, loss, 3e-4F);
  if (dot(numerical, numerical) == 0) {
    CHECK(dot(analytic, analytic) == 0);
  } else {
    CHECK(relative_error(analytic, numerical) < 0.02);
  }
}

}  // namespace

TEST_CASE("a stage's backward pass matches numerical gradients", "[convnet]") {
  const auto encoder = GENERATE(ConvEncoder::tanh, ConvEncoder::shrinkage, ConvEncoder::linear, ConvEncoder::rectifier);
  const StageLayout layout =
      GENERATE_COPY(StageLayout{5, 3, 1, 4, 3, 2, encoder, {5, 0}}, StageLayout{3, 3, 1, 8, 2, 2, encoder, {3, 0.4F}},
                    StageLayout{4, 2, 2, 8, 1, 1, encoder, {0, 0}});
  CAPTURE(encoder, layout.maps);
  Random random(4);
  Stage stage = varied_stage(8, layout, random);
  Tensor input = noise({8, 9, 10}, random);
  const Tensor direction = noise(stage.output_shape(input), random);
  StageTrace trace;
  const auto loss = [&] { return dot(forward(stage, input, trace).values, direction.values); };

  loss();
  Stage gradient = stage.zeroed();
  Tensor input_gradient;
  backward(stage, input, trace, direction, gradient, &input_gradient);
  check_gradient(input_gradient.values, input.values, loss);
  for (int part = 0; part < 4; ++part) {
    CAPTURE(part);
    check_gradient(gradient.parameters()[part], stage.parameters()[part], loss);
  }
}

TEST_CASE("the cross-entropy's gradient passes through dropout, the softmax and two stages", "[convnet]") {
  Random random(5);
  Network network;
  network.stages = {varied_stage(1, {8, 3, 1, 1, 2, 2, ConvEncoder::shrinkage, {5, 0}}, random),
                    varied_stage(8, {6, 3, 1, 4, 2, 1, ConvEncoder::tanh, {3, 0}}, random)};
  const Tensor input = noise({1, 14, 12}, random);
  const Shape output = network.output_shape(input);
  TrainingState state(network);
  state.softmax = {noise(output, random).values, noise({3, 1, int(output.size())}, random, 0.1F).values, {0, 0.5F, -1}};
  std::vector<Stage> gradient = {network.stages[0].zeroed(), network.stages[1].zeroed()};
  std::vector<float> features(output.size());
  std::vector<float> errors(3);
  const auto loss = [&] {
    Random same_dropout(1);
    return Backpropagation().run(state, input, 2, 0.25F, same_dropout, gradient, features, errors);
  };

  loss();
  std::vector<std::vector<float>> found = {gradient[0].filters.weights, gradient[1].filters.weights, errors, {}};
  for (const float error : errors) {
    for (const float feature : features) found[3].push_back(error * feature);
  }
  for (int i = 0; i < 2; ++i) check_gradient(found[i], state.network.stages[i].filters.weights, loss);
  check_gradient(found[2], state.softmax.biases, loss);
  check_gradient(found[3], state.softmax.weights, loss);
}

TEST_CASE("the encoder's gradient and diagonal Hessian match numerical ones", "[convnet]") {
  const auto encoder = GENERATE(ConvEncoder::tanh, ConvEncoder::shrinkage);
  Random random(6);
  Stage stage = varied_stage(8, {.maps = 3, .size = 3, .fan_in = 4, .encoder = encoder}, random);
  const Tensor input = noise({8, 7, 8}, random);
  EncoderLearner learner(stage);
  const Tensor prediction = learner.predict(input);
  const Tensor code = noise(prediction, random);
  learner.add_gradient(input, code);
  learner.add_curvature(input, 1);
  Stage gradient = learner.gradient();
  Stage hessian = learner.hessian();
  const auto distance_to = [&](const Tensor& target) {
    return std::pow(relative_error(learner.predict(input).values, target.values), 2) *
           dot(target.values, target.values) / 2;
  };

  for (int part = 0; part < (encoder == ConvEncoder::tanh ? 3 : 4); ++part) {
    CAPTURE(encoder, part);
    const std::span<float> values = stage.parameters()[part];
    check_gradient(gradient.parameters()[part], values, [&] { return distance_to(code); });
    // Where the prediction is the target, the Gauss-Newton Hessian is the true one.
    std::vector<float> curvature;
    for (float& value : values) {
      const float original = std::exchange(value, value + 0.005F);
      curvature.push_back(2 * distance_to(prediction) / (0.005 * 0.005));
      value = original;
    }
    CHECK(relative_error(hessian.parameters()[part], curvature) < 0.02);
  }
}

TEST_CASE("the dictionary's gradient matches a numerical one", "[convnet]") {
  Random random(7);
  FilterBank dictionary = FilterBank::random(8, 3, 4, 3, random);
  const Tensor target = noise({8, 6, 7}, random);
  const Tensor code = noise(dictionary.output_shape(target), random);
  Tensor residual;
  const auto gain = [&] { return -coding_loss(dictionary, {target, 1}, code, residual); };
  gain();
  std::vector<float> descent(dictionary.weights.size());
  add_weight_gradient(dictionary, residual, code, descent);
  check_gradient(descent, dictionary.weights, gain);
}

}  // namespace midfea::convnet
