#include "core/train/convnet/dictionary_learning.hpp"

#include <algorithm>
#include <utility>

#include "core/train/convnet/coordinate_descent.hpp"
#include "core/train/convnet/encoder_learning.hpp"
#include "core/train/convnet/steepest_descent.hpp"

namespace midfea::convnet {
namespace {

// Samples between steps of the dictionary, each of which means computing S again.
constexpr int batch = 16;
// A patch holds far less than a crop does, so this many make one sample.
constexpr int patches_per_sample = 16;
constexpr float tolerance = 0.02F;
constexpr int coordinate_steps_per_position = 6;
constexpr int descent_steps = 50;
constexpr float encoder_rate = 2;
// The weight of the encoder's prediction in the codes' loss.
constexpr float encoder_pull = 1;

// Random crops, less each map's mean over all the inputs. Filters would otherwise be spent on that constant.
class Crops {
 public:
  Crops(std::span<const Tensor> inputs, std::uint64_t seed) : inputs_(inputs), random_(seed), means_(inputs[0].maps) {
    for (const Tensor& input : inputs) {
      for (int map = 0; map < input.maps; ++map) means_[map] += mean_of(input.map(map)) / inputs.size();
    }
  }

  void draw(int side, Tensor& crop) {
    const Tensor& input = inputs_[random_.below(inputs_.size())];
    crop.reshape({input.maps, std::min(side, input.height), std::min(side, input.width)});
    const auto top = static_cast<int>(random_.below(input.height - crop.height + 1));
    const auto left = static_cast<int>(random_.below(input.width - crop.width + 1));
    for (int map = 0; map < crop.maps; ++map) {
      for (int y = 0; y < crop.height; ++y) {
        const float* row = input.row(map, top + y) + left;
        std::transform(row, row + crop.width, crop.row(map, y), [mean = means_[map]](float v) { return v - mean; });
      }
    }
  }

  // Makes a stage that learned from these crops give the same answers on the inputs as they are.
  void fold_means_into(Stage& stage) const {
    const FilterBank& bank = stage.filters;
    for (std::size_t i = 0; i < bank.weights.size(); ++i) {
      stage.biases[i / bank.filter_length()] -= bank.weights[i] * means_[bank.sources[i / bank.kernel_area()]];
    }
  }

 private:
  std::span<const Tensor> inputs_;
  Random random_;
  std::vector<float> means_;
};

// A random filter over many maps resembles nothing, so it is never chosen and never learns. Each starts instead
// as the strongest of a few windows of the data, faded towards its edges, with a trace of the random one.
void start_from_windows(FilterBank& dictionary, Crops& crops) {
  Tensor crop;
  Tensor window({dictionary.fan_in, dictionary.size, dictionary.size});
  std::vector<float> strongest;
  for (int map = 0; map < dictionary.maps; ++map) {
    strongest.assign(window.size(), 0);
    for (int trial = 0; trial < 4; ++trial) {
      crops.draw(dictionary.size, crop);
      mask_border((dictionary.size + 1) / 2, crop);
      for (int i = 0; i < window.maps; ++i) {
        std::ranges::copy(crop.map(dictionary.sources[map * window.maps + i]), window.row(i));
      }
      if (energy_of(window.values) > energy_of(strongest)) strongest = window.values;
    }
    const std::span<float> filter = dictionary.filter(map);
    for (std::size_t i = 0; i < filter.size(); ++i) filter[i] = 0.01F * filter[i] + strongest[i];
  }
  dictionary.normalise();
}

// D ← D - η ∂L/∂D, then each filter back to unit length. A filter's η is divided by the energy of its code, which is
// the loss's curvature along it, so that rare filters learn as fast as common ones.
class DictionaryLearner {
 public:
  DictionaryLearner(FilterBank& dictionary, const SparseCodingOptions& options)
      : dictionary_(dictionary), options_(options), descent_(dictionary.weights.size()), energy_(dictionary.maps) {}

  // Infers the input's code, and notes how the dictionary should change to suit it.
  const Tensor& add(const Tensor& input, const Tensor* prediction, float pull) {
    target_ = input;
    mask_border(dictionary_.size, target_);
    const CodingProblem problem{target_, options_.sparsity, prediction, pull};
    if (options_.inference == Inference::coordinate_descent) {
      if (count_ == 0) solver_.set_dictionary(dictionary_);
      const std::size_t most_steps = 16 + coordinate_steps_per_position * dictionary_.output_shape(input).area();
      solver_.solve(problem, tolerance, most_steps, code_);
    } else {
      steepest_descent(dictionary_, problem, descent_steps, code_);
    }
    ++count_;
    loss_ += coding_loss(dictionary_, {target_, options_.sparsity}, code_, residual_);
    loss_of_zero_ += energy_of(target_.values) / 2;
    add_weight_gradient(dictionary_, residual_, code_, descent_);
    for (int map = 0; map < code_.maps; ++map) energy_[map] += energy_of(code_.map(map));
    return code_;
  }

  // Returns the loss since the last step, as a share of what codes of zeros would have had.
  float step(float rate) {
    const float damping = 0.1F * mean_of(energy_) + 1e-6F;
    float* descent = descent_.data();
    for (int map = 0; map < dictionary_.maps; ++map) {
      const float length = rate / (std::exchange(energy_[map], 0.F) + damping);
      for (float& weight : dictionary_.filter(map)) weight += length * std::exchange(*descent++, 0.F);
    }
    dictionary_.normalise();
    count_ = 0;
    return static_cast<float>(std::exchange(loss_, 0) / (std::exchange(loss_of_zero_, 0) + 1e-9));
  }

 private:
  FilterBank& dictionary_;
  SparseCodingOptions options_;
  CoordinateDescent solver_;
  Tensor target_;
  Tensor code_;
  Tensor residual_;
  std::vector<float> descent_;
  std::vector<float> energy_;
  int count_ = 0;
  double loss_ = 0;
  double loss_of_zero_ = 0;
};

}  // namespace

Task<> learn_stage(Stage& stage, std::span<const Tensor> inputs, SparseCodingOptions options, std::uint64_t seed) {
  // A code has a value at every position, however far apart the stage will later place its windows.
  stage.filters.step = 1;
  stage.dictionary = stage.filters;
  stage.sparsity = options.sparsity;
  stage.losses.clear();

  Crops source(inputs, seed);
  if (stage.layout.fan_in > 1) start_from_windows(stage.dictionary, source);
  const int size = stage.layout.size;
  const int side = options.patches ? size : std::max(size, options.crop);
  const int crops = options.patches ? patches_per_sample : 1;
  const int rounds = (options.samples + batch - 1) / batch;
  const int first_joint_round = rounds / 3;
  DictionaryLearner dictionary(stage.dictionary, options);
  EncoderLearner encoder(stage);
  Tensor input;
  int curvatures = 0;

  for (int round = 0; round < rounds; ++round) {
    const float done = static_cast<float>(round) / rounds;
    const float pace = std::min(1.F, 2 * (1 - done));
    const bool joint = round >= first_joint_round;
    // Gradient descent would never clear a random start out of the directions in which pictures hardly vary.
    if (round == first_joint_round) encoder.start_from(stage.dictionary, options.sparsity);
    for (int sample = 0; sample < batch; ++sample) {
      for (int crop = 0; crop < crops; ++crop) {
        source.draw(side, input);
        const Tensor& code = dictionary.add(input, joint ? &encoder.predict(input) : nullptr, joint ? encoder_pull : 0);
        if (!joint) continue;
        encoder.add_gradient(input, code);
        if (round == first_joint_round || sample == 0) {
          encoder.add_curvature(input, 1.F / std::min(++curvatures, batch * crops));
        }
      }
      // The encoder's first round only measures the curvature.
      if (joint) encoder.step(round == first_joint_round ? 0 : encoder_rate * pace / crops);
      co_yield Progress{"learning filters by sparse coding", done};
    }
    stage.losses.push_back(dictionary.step(pace));
  }
  source.fold_means_into(stage);
  stage.filters.step = stage.layout.step;
}

}  // namespace midfea::convnet
