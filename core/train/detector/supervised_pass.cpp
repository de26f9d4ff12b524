#include "core/train/detector/supervised_pass.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "core/train/convnet/adam.hpp"

namespace midfea {
namespace {

using Kind = WindowSampler::Kind;
using Outputs = std::array<float, window_outputs>;

// A batch is this many shares, each with the same mix. The number is fixed so that threads never change the result.
constexpr int shares_in_batch = 4;
constexpr std::pair<Kind, int> mix[] = {
    {Kind::object, 6}, {Kind::hard_background, 6}, {Kind::hard_part, 2}, {Kind::background, 1}, {Kind::mis_scaled, 1}};
constexpr int batch_size = shares_in_batch * 16;
constexpr float box_weight = 3;
constexpr float weight_decay = 0.05F;

float dot(std::span<const float> a, std::span<const float> b) {
  // Separate sums let the compiler use vectors. Maps come in fours.
  float sums[4] = {};
  for (std::size_t i = 0; i < a.size(); i += 4) {
    for (int k = 0; k < 4; ++k) sums[k] += a[i + k] * b[i + k];
  }
  return sums[0] + sums[1] + sums[2] + sums[3];
}

void add_scaled(std::span<const float> values, float factor, std::span<float> sums) {
  for (std::size_t i = 0; i < values.size(); ++i) sums[i] += factor * values[i];
}

class Share {
 public:
  explicit Share(const WindowNetwork& network) : gradient(network.zeroed()) {}

  void learn(const WindowNetwork& network, const WindowSampler& sampler, Random random) {
    for (const auto& [kind, count] : mix) {
      for (int i = 0; i < count; ++i) {
        sampler.draw(kind, random, window_);
        learn_window(network, random);
      }
    }
  }

  WindowNetwork gradient;
  double loss = 0;

 private:
  void learn_window(const WindowNetwork& network, Random& random) {
    features_ = convnet::forward(network.stages, window_.input, trace_);
    drop_out(random);
    Outputs slopes = loss_slopes(network);
    // Most windows are easy and teach little. Skipping them at random, and weighting the rest to match, saves their
    // backward pass and leaves the expected gradient as it was.
    const float kept = std::clamp(std::abs(slopes[0]) * 6, window_.object ? 0.25F : 0.01F, 1.F);
    if (random.uniform() >= kept) return;
    for (float& slope : slopes) slope /= kept;
    add_gradient(network, slopes);
  }

  // Hides a quarter of the features.
  void drop_out(Random& random) {
    mask_.resize(features_.size());
    std::uint64_t hidden = 0;
    for (std::size_t i = 0; i < mask_.size(); ++i, hidden >>= 1) {
      if (i % 64 == 0) hidden = random.next() & random.next();
      mask_[i] = static_cast<int>(~hidden & 1) * (4.F / 3);
      features_.values[i] *= mask_[i];
    }
  }

  Outputs loss_slopes(const WindowNetwork& network) {
    const auto output = [&](int i) { return dot(network.output.filter(i), features_.values) + network.biases[i]; };
    const float sign = window_.object ? 1 : -1;
    const float margin = std::clamp(sign * output(0), -30.F, 30.F);
    loss += std::log1p(std::exp(-margin));
    Outputs slopes{-sign / (1 + std::exp(margin))};
    if (!window_.object) return slopes;
    // Huber's loss, so that a badly drawn box pulls no harder than a slightly wrong one.
    for (int i = 1; i < window_outputs; ++i) {
      slopes[i] = box_weight * std::clamp(output(i) - (*window_.object)[i - 1], -0.1F, 0.1F);
    }
    return slopes;
  }

  void add_gradient(const WindowNetwork& network, const Outputs& slopes) {
    feature_gradient_.reset(features_);
    for (int i = 0; i < (window_.object ? window_outputs : 1); ++i) {
      add_scaled(features_.values, slopes[i], gradient.output.filter(i));
      add_scaled(network.output.filter(i), slopes[i], feature_gradient_.values);
      gradient.biases[i] += slopes[i];
    }
    for (std::size_t i = 0; i < mask_.size(); ++i) feature_gradient_.values[i] *= mask_[i];
    convnet::backward(network.stages, window_.input, trace_, feature_gradient_, gradient.stages.stages);
  }

  TrainingWindow window_;
  convnet::Trace trace_;
  convnet::Tensor features_;
  convnet::Tensor feature_gradient_;
  std::vector<float> mask_;
};

// Adam with weight decay. The box's filters take small steps, because the numbers that they must give are small.
class Optimiser {
 public:
  void step(WindowNetwork& network, WindowNetwork& gradient, float rate) {
    ++steps_;
    next_ = 0;
    for (std::size_t i = 0; i < network.stages.stages.size(); ++i) {
      update(network.stages.stages[i].filters.weights, gradient.stages.stages[i].filters.weights, rate, true);
      update(network.stages.stages[i].biases, gradient.stages.stages[i].biases, rate, false);
    }
    for (int i = 0; i < window_outputs; ++i) {
      update(network.output.filter(i), gradient.output.filter(i), rate * (i == 0 ? 0.5F : 0.05F), true);
    }
    update(network.biases, gradient.biases, rate, false);
  }

 private:
  void update(std::span<float> values, std::span<float> gradient, float rate, bool decays) {
    if (next_ == moments_.size()) moments_.emplace_back();
    if (decays) add_scaled(values, -rate * weight_decay, values);
    moments_[next_++].step(values, gradient, rate, steps_);
  }

  std::vector<convnet::Adam> moments_;
  std::size_t next_ = 0;
  std::size_t steps_ = 0;
};

}  // namespace

Task<float> supervised_pass(WindowNetwork& network, const WindowSampler& sampler, PassPlan plan, const Host& host) {
  std::vector<Share> shares(shares_in_batch, Share(network));
  const std::vector<std::span<float>> total = shares.front().gradient.parameters();
  Optimiser optimiser;
  const int batches = std::max(1, plan.windows / batch_size);
  for (int batch = 0; batch < batches; ++batch) {
    host.parallel_for(shares.size(), [&](std::size_t i) {
      shares[i].learn(network, sampler, Random(plan.seed, batch * shares.size() + i));
    });
    for (Share& share : std::span(shares).subspan(1)) {
      const std::vector<std::span<float>> parts = share.gradient.parameters();
      for (std::size_t i = 0; i < parts.size(); ++i) {
        add_scaled(parts[i], 1, total[i]);
        std::ranges::fill(parts[i], 0.F);
      }
    }
    const float done = (batch + 0.5F) / batches;
    const float warmth = std::min(1.F, done / 0.05F);
    optimiser.step(network, shares.front().gradient, plan.rate * warmth * (1 - done));
    co_yield Progress{"training", done};
  }
  double loss = 0;
  for (const Share& share : shares) loss += share.loss;
  co_return static_cast<float>(loss / (batches * batch_size));
}

}  // namespace midfea
