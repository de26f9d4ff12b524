#include "core/train/convnet/dictionary_learning.hpp"

#include <algorithm>
#include <numeric>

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
constexpr int coordinate_steps_per_position = 2;
constexpr int descent_steps = 50;

void random_crop(std::span<const Tensor> inputs, int side, Random& random, Tensor& crop) {
  const Tensor& input = inputs[random.below(inputs.size())];
  crop.reshape({input.maps, std::min(side, input.height), std::min(side, input.width)});
  const auto top = static_cast<int>(random.below(input.height - crop.height + 1));
  const auto left = static_cast<int>(random.below(input.width - crop.width + 1));
  for (int map = 0; map < crop.maps; ++map) {
    for (int y = 0; y < crop.height; ++y) std::copy_n(input.row(map, top + y) + left, crop.width, crop.row(map, y));
  }
}

// D ← D - η ∂L/∂D, then each filter back to unit length. A filter's η is divided by the energy of its code, which is
// the loss's curvature along it, so that rare filters learn as fast as common ones.
class DictionaryLearner {
 public:
  explicit DictionaryLearner(FilterBank& dictionary)
      : dictionary_(dictionary), descent_(dictionary.weights.size()), energy_(dictionary.maps) {}

  void add(const Tensor& residual, const Tensor& code) {
    add_weight_gradient(dictionary_, residual, code, descent_);
    for (int map = 0; map < code.maps; ++map) {
      const std::span<const float> values = code.map(map);
      energy_[map] += std::transform_reduce(values.begin(), values.end(), values.begin(), 0.F);
    }
  }

  void step(float rate) {
    const float damping = 0.1F * std::reduce(energy_.begin(), energy_.end()) / energy_.size() + 1e-6F;
    const float* descent = descent_.data();
    for (int map = 0; map < dictionary_.maps; ++map) {
      const float length = rate / (energy_[map] + damping);
      for (float& weight : dictionary_.filter(map)) weight += length * *descent++;
    }
    dictionary_.normalise();
    std::ranges::fill(descent_, 0.F);
    std::ranges::fill(energy_, 0.F);
  }

 private:
  FilterBank& dictionary_;
  std::vector<float> descent_;
  std::vector<float> energy_;
};

}  // namespace

Task<> learn_stage(Stage& stage, std::span<const Tensor> inputs, SparseCodingOptions options, std::uint64_t seed) {
  // A code has a value at every position, however far apart the stage will later place its windows.
  stage.filters.step = 1;
  stage.dictionary = stage.filters;
  stage.sparsity = options.sparsity;
  stage.losses.clear();

  Random random(seed);
  const int size = stage.layout.size;
  const int side = options.patches ? size : std::max(size, options.crop);
  const int crops = options.patches ? patches_per_sample : 1;
  const bool greedy = options.inference == Inference::coordinate_descent;
  const int batches = (options.samples + batch - 1) / batch;
  DictionaryLearner dictionary(stage.dictionary);
  EncoderLearner encoder(stage);
  CoordinateDescent solver;
  Tensor input;
  Tensor target;
  Tensor code;
  Tensor residual;
  int curvatures = 0;

  for (int round = 0; round < batches; ++round) {
    const float done = static_cast<float>(round) / batches;
    const float pace = std::min(1.F, 2 * (1 - done));
    if (greedy) solver.set_dictionary(stage.dictionary);
    double loss = 0;
    for (int sample = 0; sample < batch; ++sample) {
      for (int crop = 0; crop < crops; ++crop) {
        random_crop(inputs, side, random, input);
        target = input;
        mask_border(size, target);
        // The pull grows with the run: at first the encoder has nothing to say.
        const CodingProblem problem{target, options.sparsity, &encoder.predict(input), options.pull * done};
        if (greedy) {
          const std::size_t most_steps = 16 + coordinate_steps_per_position * problem.prediction->area();
          solver.solve(problem, tolerance, most_steps, code);
        } else {
          steepest_descent(stage.dictionary, problem, descent_steps, code);
        }
        loss += coding_loss(stage.dictionary, {target, options.sparsity}, code, residual) / target.size();
        dictionary.add(residual, code);
        encoder.add_gradient(input, code);
        if (round == 0 || sample == 0) encoder.add_curvature(input, 1.F / std::min(++curvatures, batch * crops));
      }
      // The first batch only measures the curvature.
      encoder.step(round == 0 ? 0 : options.encoder_rate * pace / crops);
      co_yield Progress{"learning filters by sparse coding", done};
    }
    dictionary.step(options.dictionary_rate * pace);
    stage.losses.push_back(static_cast<float>(loss / (batch * crops)));
  }
  stage.filters.step = stage.layout.step;
}

}  // namespace midfea::convnet
