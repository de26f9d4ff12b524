#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>

#include "core/base/error.hpp"
#include "core/model/detector/detector.hpp"
#include "core/train/detector/window_network.hpp"

namespace midfea {
namespace {

constexpr WindowShape small_window{32, 44, 20, 30};

convnet::Tensor noise_tensor(int width, int height, Random& random) {
  convnet::Tensor tensor({1, height, width});
  for (float& value : tensor.values) value = random.uniform(-2, 2);
  return tensor;
}

WindowNetwork arbitrary_network(const std::vector<int>& maps, Random& random) {
  WindowNetwork network = WindowNetwork::random(maps, small_window, random);
  for (convnet::Stage& stage : network.stages.stages) {
    for (float& bias : stage.biases) bias = random.uniform(-0.3F, 0.3F);
  }
  for (float& weight : network.output.weights) weight = random.normal() / std::sqrt(network.output.fan_in);
  for (float& bias : network.biases) bias = random.normal();
  return network;
}

format::ModelSpec spec_of(const WindowNetwork& network, Random& random) {
  return network.quantised(small_window, 30, std::vector{noise_tensor(160, 160, random)});
}

TEST_CASE("one integer scan agrees with the real-valued network on each window alone", "[detector]") {
  const auto maps = GENERATE(std::vector{4, 8}, std::vector{12, 8, 20}, std::vector{8, 8, 8, 8});
  const int columns = GENERATE(1, 37), rows = 3;
  Random random(maps.size());
  const WindowNetwork network = arbitrary_network(maps, random);
  const convnet::Tensor picture =
      noise_tensor(small_window.width + 4 * columns + 4, small_window.height + 4 * rows + 4, random);
  ScanScratch scratch;
  std::vector<WindowResponse> responses;
  Scan(*spec_of(network, random).head.AsDetector()).run(picture, -1e9F, scratch, responses);
  REQUIRE(responses.size() == columns * rows);

  convnet::Tensor window({1, small_window.height, small_window.width});
  convnet::Trace trace;
  float worst = 0;
  for (const WindowResponse& response : responses) {
    for (int y = 0; y < window.height; ++y) {
      std::copy_n(picture.row(0, y + 4 * response.row + 4) + 4 * response.column + 4, window.width, window.row(0, y));
    }
    const std::vector<float>& features = convnet::forward(network.stages, window, trace).values;
    for (int i = 0; i < window_outputs; ++i) {
      const float real =
          std::inner_product(features.begin(), features.end(), network.output.filter(i).begin(), network.biases[i]);
      // The saved log odds are lower by 1.
      worst = std::max(worst, std::abs(real - (i == 0 ? response.log_odds + 1 : response.correction[i - 1])));
    }
  }
  CHECK(worst < 0.06F);
}

TEST_CASE("an inconsistent detector is refused", "[detector]") {
  using Damage = std::function<void(format::DetectorSpec&)>;
  const std::vector<Damage> damages{
      [](auto& head) { head.network.reset(); },
      [](auto& head) { head.output.reset(); },
      [](auto& head) { head.output->weights.pop_back(); },
      [](auto& head) { head.biases.pop_back(); },
      [](auto& head) { head.biases[0] = std::numeric_limits<float>::quiet_NaN(); },
      [](auto& head) { head.window_width += 2; },
      [](auto& head) { head.window_height = 16; },
      [](auto& head) { head.object_height = 0; },
      [](auto& head) { head.min_height = 1; },
      [](auto& head) { head.network->stages[1]->step = 2; },
      [](auto& head) { head.network->stages.erase(head.network->stages.begin()); },
  };
  Random random(3);
  const format::ModelSpec sound = spec_of(arbitrary_network({4, 8}, random), random);
  CHECK_NOTHROW(Detector::load(Detector(sound).save()));
  CHECK_THROWS_AS(Detector(format::ModelSpec()), Error);
  for (const Damage& damage : damages) {
    format::ModelSpec spec = sound;
    damage(*spec.head.AsDetector());
    CHECK_THROWS_AS(Detector(spec), Error);
  }
}

TEST_CASE("any size of picture gives boxes inside it, which the threshold only thins out", "[detector]") {
  Random random(4);
  const Detector detector(spec_of(arbitrary_network({4, 4}, random), random));
  DetectorWorkspace workspace;
  for (const auto& [width, height] : {std::pair{1, 1}, {31, 90}, {32, 44}, {33, 600}, {600, 45}, {97, 83}}) {
    std::vector<std::uint8_t> pixels(width * height);
    for (std::uint8_t& pixel : pixels) pixel = random.below(256);
    const ImageView picture = ImageView::packed(pixels, width, height, 1);
    const std::vector<Detection> all = detector.detect(picture, {0}, workspace);
    REQUIRE(all.empty() == (width < 32));
    if (all.empty()) continue;
    for (const auto& [box, score] : all) CHECK(area(intersection(box, whole(picture))) > 0.999F * area(box));
    const std::vector<Detection> best = detector.detect(picture, {all[all.size() / 2].score}, workspace);
    const auto top = [](const Detection& detection) { return detection.box.y; };
    CHECK(std::ranges::equal(best, std::span(all).first(all.size() / 2 + 1), {}, top, top));
  }
}

}  // namespace
}  // namespace midfea
