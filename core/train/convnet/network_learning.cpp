#include "core/train/convnet/network_learning.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "core/base/error.hpp"
#include "core/features/convnet/network_check.hpp"
#include "core/features/convnet/quantised_network.hpp"
#include "core/image/warp.hpp"
#include "core/train/convnet/coordinate_descent.hpp"
#include "core/train/convnet/fine_tuning.hpp"

namespace midfea::convnet {
namespace {

constexpr std::size_t coding_pictures = 400;
constexpr std::size_t calibration_pictures = 16;
// Validation and the softmax's start take this many pictures, or fewer if their features would pass 256 MB.
constexpr std::size_t probe_pictures = 1024;
constexpr std::size_t probe_values = std::size_t{1} << 26;
constexpr float least_sparsity = 0.1F;
constexpr float most_sparsity = 3;

[[noreturn]] void refuse(const std::string& message) { throw Error(ErrorCode::bad_setting, message); }

Network random_network(const ConvnetOptions& options, const Image& picture, std::uint64_t seed) {
  Network network;
  Shape shape{1, picture.height, picture.width};
  for (std::size_t i = 0; i < options.depth(); ++i) {
    StageLayout layout = options.stages[i].layout;
    layout.encoder = options.encoder;
    layout.fan_in = std::min(layout.fan_in, shape.maps);
    const std::string name = "stage" + std::to_string(i + 1);
    if (layout.fan_in < shape.maps && (layout.fan_in % table_run != 0 || shape.maps % table_run != 0)) {
      refuse("A sparse table connects maps in fours. Make stage1.maps and stage2.fan-in multiples of 4.");
    }
    if (!CoordinateDescent::has_room(layout.maps, layout.size)) {
      refuse("Sparse coding would need too much memory. Lower " + name + ".maps or " + name + ".size.");
    }
    Random random(seed, i);
    shape = network.stages.emplace_back(Stage::random(shape.maps, layout, random)).output_shape(shape);
    if (shape.area() == 0) {
      refuse("The picture is too small for " + name + ". Raise width and height, or lower its size or pool.");
    }
  }
  return network;
}

std::uint64_t fingerprint_of(ConvnetOptions options, std::span<const Image> pictures, std::span<const int> classes,
                             std::uint64_t seed) {
  Settings settings;
  options.declare(settings);
  std::uint64_t run = fingerprint(seed + pictures[0].width, std::as_bytes(classes));
  for (const Settings::Entry& entry : settings.entries()) run = fingerprint(run, std::as_bytes(std::span(entry.value)));
  for (const Image& picture : pictures) run = fingerprint(run, std::as_bytes(std::span(picture.pixels)));
  return run;
}

// Each run is sequential and holds a large tensor, so there is one for each thread at a time.
Task<> side_by_side(std::vector<Task<>> runs, const Host& host) {
  constexpr int steps_at_once = 16;
  const std::size_t threads = std::max(host.threads, 1);
  for (std::size_t first = 0; first < runs.size(); first += threads) {
    const auto group = std::span(runs).subspan(first, std::min(threads, runs.size() - first));
    for (std::atomic<bool> unfinished = true; unfinished.exchange(false);) {
      host.parallel_for(group.size(), [&](std::size_t i) {
        for (int step = 0; step < steps_at_once; ++step) {
          if (group[i].step()) unfinished = true;
        }
      });
      co_yield group[0].progress();
    }
    for (Task<>& run : group) run.finish();
  }
}

class NetworkLearner {
 public:
  NetworkLearner(const ConvnetOptions& options, std::span<const Image> pictures, std::span<const int> classes,
                 std::uint64_t seed, const Host& host);

  Task<format::ConvNetworkSpec> learn();

 private:
  Network first_stages(std::size_t count) const {
    const auto first = state_.network.stages.begin();
    return {state_.network.contrast, {first, first + count}};
  }
  void save() { host_.save_checkpoint(state_.checkpoint(run_)); }

  // Passes the network's output for each chosen picture to `take`, from several threads.
  Task<> run_network(const Network& network, std::span<const int> chosen,
                     std::function<void(std::size_t, const Tensor&)> take);
  Task<Matrix> probe_features(const Network& network);
  Task<float> choose_sparsity(std::span<const Tensor> inputs, SparseCodingOptions coding);
  Task<> learn_next_stage();
  Task<> tune();

  const ConvnetOptions& options_;
  std::span<const Image> pictures_;
  std::uint64_t seed_;
  const Host& host_;
  TrainingState state_;
  std::uint64_t run_;
  std::vector<int> shuffled_;
  std::vector<int> labelled_;  // those with a class, in the same order
  std::vector<int> labels_;
  int classes_ = 0;
  std::vector<Tensor> typical_inputs_;
};

NetworkLearner::NetworkLearner(const ConvnetOptions& options, std::span<const Image> pictures,
                               std::span<const int> classes, std::uint64_t seed, const Host& host)
    : options_(options),
      pictures_(pictures),
      seed_(seed),
      host_(host),
      state_(random_network(options, pictures[0], seed)),
      run_(fingerprint_of(options, pictures, classes, seed)),
      shuffled_(Random(seed).permutation(pictures.size())) {
  ContrastState contrast;
  for (const int index : shuffled_) {
    if (typical_inputs_.size() < calibration_pictures) {
      normalise_picture(state_.network.contrast, pictures[index], typical_inputs_.emplace_back(), contrast);
    }
    if (classes[index] < 0) continue;
    labelled_.push_back(index);
    labels_.push_back(classes[index]);
    classes_ = std::max(classes_, classes[index] + 1);
  }
}

Task<> NetworkLearner::run_network(const Network& network, std::span<const int> chosen,
                                   std::function<void(std::size_t, const Tensor&)> take) {
  std::optional<QuantisedNetwork> quantised;
  if (!network.stages.empty()) quantised.emplace(quantise(network, typical_inputs_));
  std::vector<Scratch> scratches(std::max(host_.threads, 1));
  const std::size_t piece = 8 * scratches.size();
  for (std::size_t first = 0; first < chosen.size(); first += piece) {
    host_.parallel_for(scratches.size(), [&](std::size_t worker) {
      Scratch& scratch = scratches[worker];
      for (std::size_t i = first + worker; i < std::min(first + piece, chosen.size()); i += scratches.size()) {
        normalise_picture(network.contrast, pictures_[chosen[i]], scratch.picture, scratch.contrast);
        take(i, quantised ? quantised->run(scratch.picture, scratch) : scratch.picture);
      }
    });
    co_yield Progress{"running the network", static_cast<float>(first) / chosen.size()};
  }
}

// A column for each of the first labelled pictures.
Task<Matrix> NetworkLearner::probe_features(const Network& network) {
  const std::size_t size = network.output_shape(typical_inputs_[0]).size();
  Matrix features(size, std::min({labelled_.size(), probe_pictures, probe_values / size + 1}));
  co_await run_network(network, std::span(labelled_).first(features.cols()),
                       [&](std::size_t i, const Tensor& output) { std::ranges::copy(output.values, &features(0, i)); });
  co_return features;
}

// A short run for each candidate, judged by how well the classes can be told apart from its features.
Task<float> NetworkLearner::choose_sparsity(std::span<const Tensor> inputs, SparseCodingOptions coding) {
  float best = usual_sparsity;
  if (classes_ < 2) co_return best;
  coding.samples /= 2;
  std::vector<Network> networks(options_.sparsity_trials, first_stages(state_.stages_learned + 1));
  std::vector<Task<>> runs;
  for (std::size_t trial = 0; trial < networks.size(); ++trial) {
    const float place = static_cast<float>(trial) / (options_.sparsity_trials - 1);
    coding.sparsity = least_sparsity * std::pow(most_sparsity / least_sparsity, place);
    runs.push_back(learn_stage(networks[trial].stages.back(), inputs, coding, seed_));
  }
  co_await side_by_side(std::move(runs), host_);

  float least_loss = INFINITY;
  for (const Network& network : networks) {
    Matrix features = co_await probe_features(network);
    const float loss = co_await held_out_loss(std::move(features), labels_, classes_);
    if (loss < least_loss) best = network.stages.back().sparsity;
    least_loss = std::min(least_loss, loss);
  }
  co_return best;
}

Task<> NetworkLearner::learn_next_stage() {
  const std::size_t index = state_.stages_learned;
  const Network before = first_stages(index);
  const std::size_t size = before.output_shape(typical_inputs_[0]).size();
  std::vector<Tensor> inputs(std::min({shuffled_.size(), coding_pictures, probe_values / size + 1}));
  co_await run_network(before, std::span(shuffled_).first(inputs.size()),
                       [&](std::size_t i, const Tensor& output) { inputs[i] = output; });

  SparseCodingOptions coding = options_.stages[index].coding;
  coding.inference = options_.inference;
  coding.patches = options_.patches;
  if (coding.sparsity == 0) coding.sparsity = co_await choose_sparsity(inputs, coding);
  co_await learn_stage(state_.network.stages[index], inputs, coding, seed_);
  ++state_.stages_learned;
  save();
}

Task<> NetworkLearner::tune() {
  if (state_.softmax.weights.empty()) {
    Matrix features = co_await probe_features(state_.network);
    state_.softmax = co_await fit_softmax(std::move(features), labels_, classes_);
  }
  const auto load = [&](std::size_t example, Random& random, Tensor& input) {
    const auto spread = [&](float range) { return random.uniform(-range, range) * options_.fine_tuning.jitter; };
    const Warp warp{spread(0.04F), 1 + spread(0.1F), 1 + spread(0.05F), spread(0.05F), spread(0.05F)};
    Image moved;
    Warper(pictures_[labelled_[example]]).warp(warp, moved);
    ContrastState contrast;
    normalise_picture(state_.network.contrast, moved, input, contrast);
  };
  co_await fine_tune(state_, {labels_, load}, options_.fine_tuning, seed_, host_, [this] { save(); });
}

Task<format::ConvNetworkSpec> NetworkLearner::learn() {
  state_.resume(host_.load_checkpoint(), run_);
  while (options_.codes_sparsely() && state_.stages_learned < options_.depth()) co_await learn_next_stage();
  if (options_.tunes() && classes_ >= 2) co_await tune();
  co_return quantise(state_.network, typical_inputs_);
}

}  // namespace

Task<format::ConvNetworkSpec> learn_network(ConvnetOptions options, std::span<const Image> pictures,
                                            std::span<const int> classes, std::uint64_t seed, const Host& host) {
  if (pictures.empty()) throw Error(ErrorCode::bad_data, "A network needs at least one picture to learn from.");
  NetworkLearner learner(options, pictures, classes, seed, host);
  co_return co_await learner.learn();
}

}  // namespace midfea::convnet
