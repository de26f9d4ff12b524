#include "core/features/convnet/quantised_network.hpp"

#include <catch2/catch_test_macros.hpp>
#include <functional>

#include "core/base/error.hpp"
#include "tests/core/convnet/support.hpp"

namespace midfea::convnet {
namespace {

Network random_network(Random& random) {
  const auto pick = [&](int low, int high) { return low + static_cast<int>(random.below(high - low + 1)); };
  const auto layout = [&](int maps, int fan_in) {
    const format::ConvContrast contrast(5 * pick(0, 1), 0);
    return StageLayout{maps,    pick(2, 6), pick(1, 3), fan_in, pick(1, 3), pick(1, 2), format::ConvEncoder(pick(0, 3)),
                       contrast};
  };
  const bool sparse = pick(0, 1) == 1;
  const int maps = sparse ? 12 : pick(2, 9);
  return {.stages = {varied_stage(1, layout(maps, 1), random),
                     varied_stage(maps, layout(pick(2, 9), sparse ? 4 : maps), random)}};
}

}  // namespace

TEST_CASE("the integer forward pass follows the floating-point one", "[convnet]") {
  Random random(20);
  Scratch scratch;
  for (int trial = 0; trial < 40; ++trial) {
    const Network network = random_network(random);
    const Tensor input = noise({1, 90 + int(random.below(20)), 90 + int(random.below(20))}, random);
    const QuantisedNetwork quantised(quantise(network, {&input, 1}));
    Trace trace;
    const Tensor& exact = forward(network, input, trace);
    CAPTURE(trial);
    REQUIRE(quantised.output_shape(input.width, input.height) == exact.shape());
    CHECK(relative_error(quantised.run(input, scratch).values, exact.values) < 0.1);
  }
}

TEST_CASE("a damaged network is refused", "[convnet]") {
  Random random(21);
  const Network network{.stages = {Stage::random(1, {8, 3, 1, 1, 2, 2}, random),
                                   Stage::random(8, {4, 3, 1, 4, 2, 2, format::ConvEncoder::shrinkage}, random)}};
  const Tensor input = noise({1, 20, 20}, random);
  const format::ConvNetworkSpec sound = quantise(network, {&input, 1});
  CHECK_THROWS_AS(QuantisedNetwork(sound).output_shape(9, 20), Error);
  CHECK_THROWS_AS(QuantisedNetwork(sound).output_shape(60000, 60000), Error);
  CHECK_THROWS_AS(QuantisedNetwork(format::ConvNetworkSpec{}), Error);

  using Spec = format::ConvStageSpec;
  const std::function<void(Spec&)> damages[] = {
      [](Spec& s) { s.size = 4; },
      [](Spec& s) { s.step = 0; },
      [](Spec& s) { s.stride = 0; },
      [](Spec& s) { s.fan_in = 0; },
      [](Spec& s) { s.sources[0] = 8; },
      [](Spec& s) { s.sources[1] ^= 4; },
      [](Spec& s) { s.filters.reset(); },
      [](Spec& s) { s.filters->weights.pop_back(); },
      [](Spec& s) { s.filters->scales[0] = NAN; },
      [](Spec& s) { s.gains[0] = 0; },
      [](Spec& s) { s.thresholds.clear(); },
      [](Spec& s) { s.encoder = format::ConvEncoder(9); },
      [](Spec& s) { s.contrast = {4, 0}; },
      [](Spec& s) { s.input = {64, 0}; },
      [](Spec& s) { s.dictionary = std::make_unique<format::ConvFiltersSpec>(); },
  };
  for (const auto& damage : damages) {
    format::ConvNetworkSpec spec = sound;  // NOLINT(performance-unnecessary-copy-initialization): its stage changes.
    damage(*spec.stages[1]);
    CHECK_THROWS_AS(QuantisedNetwork(spec), Error);
  }
}

}  // namespace midfea::convnet
