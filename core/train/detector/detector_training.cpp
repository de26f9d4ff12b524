#include "core/train/detector/detector_training.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "core/base/error.hpp"
#include "core/train/detector/bootstrapping.hpp"
#include "core/train/detector/supervised_pass.hpp"
#include "core/train/detector/unsupervised_start.hpp"
#include "core/train/detector/window_choice.hpp"

namespace midfea {
namespace {

constexpr float first_rate = 0.004F;
constexpr float rate_fall = 0.8F;  // from pass to pass

std::vector<convnet::Tensor> unlabelled_windows(const WindowSampler& sampler, int count, Random& random) {
  std::vector<convnet::Tensor> inputs;
  TrainingWindow window;
  for (int i = 0; i < count; ++i) {
    sampler.draw(i % 2 == 0 ? WindowSampler::Kind::object : WindowSampler::Kind::background, random, window);
    inputs.push_back(window.input);
  }
  return inputs;
}

int windows_in_pass(const DetectorData& data, const DetectorOptions& options) {
  if (options.windows > 0) return options.windows;
  return static_cast<int>(std::clamp<std::size_t>(70 * data.objects().size(), 20'000, 250'000));
}

}  // namespace

Task<Detector> train_detector(const DetectorData& data, DetectorOptions options, Host host,
                              std::function<void(const PassResult&)> on_pass) {
  if (data.objects().empty()) throw Error(ErrorCode::bad_data, "A detector needs at least one object to learn from.");
  if (data.frames().empty()) throw Error(ErrorCode::bad_data, "A detector needs at least one background picture.");
  const WindowShape window =
      choose_window(data.objects(), options.size, WindowNetwork::least_side(options.maps.size()));
  const float min_height = choose_min_height(data.objects(), window);
  const int windows = windows_in_pass(data, options);

  Random random(options.seed);
  WindowNetwork network = WindowNetwork::random(options.maps, window, random);
  WindowSampler sampler(data, window, network.stages.contrast, options.mirror);
  const std::vector<convnet::Tensor> typical = unlabelled_windows(sampler, std::clamp(windows / 20, 100, 1000), random);
  co_await start_stages(network.stages, typical, options.start == DetectorOptions::Start::unsupervised, random.next());

  std::size_t new_negatives = 0;
  for (int pass = 0;; ++pass) {
    const float rate = first_rate * std::pow(rate_fall, static_cast<float>(pass));
    // Random backgrounds are soon learned, so the first pass is short unless it is the only one.
    const PassPlan plan{pass == 0 && options.passes > 0 ? windows / 3 : windows, rate, random.next()};
    const float loss = co_await supervised_pass(network, sampler, plan, host);
    Detector detector(network.quantised(window, min_height, typical));
    if (on_pass) on_pass({pass, new_negatives, loss, detector});
    if (pass == options.passes) co_return detector;

    const auto backgrounds =
        co_await worst_false_positives(detector, data.frames(), Quarry::backgrounds, random.next(), host);
    const auto parts = co_await worst_false_positives(detector, data.objects(), Quarry::parts, random.next(), host);
    sampler.add_hard(backgrounds, parts);
    new_negatives = backgrounds.size() + parts.size();
  }
}

}  // namespace midfea
