#include "core/train/dictionary/stream_learning.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/error.hpp"
#include "core/features/stream.hpp"
#include "core/math/convolution.hpp"
#include "core/train/convnet/network_learning.hpp"
#include "core/train/solvers/k_means.hpp"

namespace midfea {
namespace {

constexpr int patch_count = 20'000;
constexpr int window_count = 20'000;
constexpr int descriptors_per_word = 100;
// The strongest component's deviation in levels, which keeps three deviations within range.
constexpr float descriptor_deviation = 24;
// Added to a patch's length before it is divided by it, so that flat patches count for little.
constexpr float patch_floor = 10;

// Appends whole-number weights as fine as the fast 16-bit sums allow, and returns their step.
float quantise_narrow(const Vector& weights, std::vector<std::int8_t>& result) {
  // Coarser than this, a long window would lose more than the speed is worth.
  const float allowed = weights.size() <= 100 ? Convolution::narrow_weight_sum : 127.0F * weights.size();
  float step = std::max({weights.lpNorm<1>() / allowed, weights.lpNorm<Eigen::Infinity>() / 127, 1e-9F});
  while ((weights / step).array().round().abs().sum() > allowed) step *= 1.01F;
  for (const float weight : weights) result.push_back(static_cast<std::int8_t>(std::lround(weight / step)));
  return step;
}

class StreamLearner {
 public:
  StreamLearner(const StreamRecipe& recipe, std::span<const Image> pictures, std::uint64_t seed, const Host& host)
      : recipe_(recipe), pictures_(pictures), random_(seed), host_(host) {}

  format::StreamSpec spec;

  template <typename Kind>
  void add_stage(Kind kind) {
    spec.stages.emplace_back().kind.Set(std::move(kind));
  }
  Task<> learn_filters();
  Task<> code_filters();
  Task<> learn_descriptor();
  Task<> learn_words();

 private:
  // Random windows of what the stages so far make of the pictures: a column each, ordered as window_offsets().
  Matrix sample_windows(int size, int spacing, int count);
  void add_filters(const Matrix& columns);

  const StreamRecipe& recipe_;
  std::span<const Image> pictures_;
  Random random_;
  const Host& host_;
};

Matrix StreamLearner::sample_windows(int size, int spacing, int count) {
  const Stream stream(spec, {pictures_[0].width, pictures_[0].height, 3});
  const int each = count / static_cast<int>(pictures_.size() * stream.scales()) + 1, reach = (size - 1) * spacing;
  const std::uint64_t seed = random_.next();
  std::vector<std::vector<std::uint8_t>> windows(pictures_.size());
  host_.parallel_for(pictures_.size(), [&](std::size_t p) {
    StreamScratch scratch;
    Maps maps;
    Random random(seed, p);
    for (int scale = 0; scale < stream.scales(); ++scale) {
      stream.run_stages(pictures_[p], scale, maps, scratch);
      check_model(maps.width() > reach && maps.height() > reach, "picture size");
      for (int i = 0; i < each; ++i) {
        const auto x = static_cast<int>(random.below(maps.width() - reach));
        const auto y = static_cast<int>(random.below(maps.height() - reach));
        for (int cell = 0; cell < size * size; ++cell) {
          for (int c = 0; c < maps.shape().groups() * 4; ++c) {
            windows[p].push_back(c < maps.channels() ? maps.at(c, x + cell % size * spacing, y + cell / size * spacing)
                                                     : 0);
          }
        }
      }
    }
  });
  const int per_picture = each * stream.scales();
  Matrix samples(windows[0].size() / per_picture, pictures_.size() * per_picture);
  float* next = samples.data();
  for (const auto& bytes : windows) next = std::ranges::copy(bytes, next).out;
  return samples;
}

// Kong et al., section III-A: k-means over patches.
Task<> StreamLearner::learn_filters() {
  const int size = recipe_.filter_size, window = size / 2 + 1;
  const Matrix quads = sample_windows(window, 1, patch_count);
  Matrix patches(size * size, quads.cols());
  for (int i = 0; i < size * size; ++i) {
    const int x = i % size, y = i / size;
    patches.row(i) = quads.row((y / 2 * window + x / 2) * 4 + y % 2 * 2 + x % 2);
  }
  for (auto patch : patches.colwise()) {
    // A little noise, so that blank pictures still give filters.
    for (float& pixel : patch) pixel += random_.uniform(0, 0.1F);
    patch.array() -= patch.mean();
    patch /= patch.norm() + patch_floor;
  }
  if (recipe_.whitening > 0) {
    const PrincipalComponents pca = principal_components(patches);
    const Vector gains = (pca.variances.array() + 0.1F * pca.variances.mean()).pow(-recipe_.whitening / 2);
    patches = times(times_transposed(pca.directions * gains.asDiagonal(), pca.directions), patches);
  }
  const Nearness nearness = recipe_.rectify ? Nearness::sign_free : Nearness::direction;
  const Matrix centres = co_await k_means(patches, {recipe_.filters, 20, nearness, "learning filters"}, random_, host_);
  add_filters(centres);
}

// Kavukcuoglu et al.: a bank of the same size by convolutional sparse coding.
Task<> StreamLearner::code_filters() {
  convnet::ConvnetOptions options{.training = convnet::ConvnetOptions::Training::u};
  options.stages[0].layout = {.maps = recipe_.filters, .size = recipe_.filter_size, .pool = 1, .stride = 1};
  options.stages[0].coding.sparsity = convnet::usual_sparsity;
  const std::vector<int> no_classes(pictures_.size(), -1);
  const auto network = co_await convnet::learn_network(options, pictures_, no_classes, random_.next(), host_);
  const format::ConvStageSpec& stage = *network.stages[0];
  const auto& bank = recipe_.learner == StreamRecipe::Learner::encoder ? stage.filters : stage.dictionary;
  Matrix filters(stage.size * stage.size, recipe_.filters);
  std::ranges::copy(bank->weights, filters.data());
  for (auto filter : filters.colwise()) filter = (filter.array() - filter.mean()).matrix().normalized().eval();
  add_filters(filters);
}

void StreamLearner::add_filters(const Matrix& columns) {
  format::SoftConvolutionSpec filters{.size = static_cast<std::uint8_t>(recipe_.filter_size),
                                      .rectify = recipe_.rectify,
                                      .noise_floor = recipe_.noise_floor};
  for (const auto column : columns.colwise()) filters.steps.push_back(quantise_narrow(column, filters.filters));
  add_stage(std::move(filters));
}

Task<> StreamLearner::learn_descriptor() {
  const PrincipalComponents pca = principal_components(sample_windows(recipe_.window, recipe_.spacing, window_count));
  const int components = std::min(round_up(recipe_.components, 4), static_cast<int>(pca.mean.size()));
  const Vector variances = pca.variances.array() + 1;
  format::WindowDescriptorSpec descriptor{.size = static_cast<std::uint8_t>(recipe_.window),
                                          .spacing = static_cast<std::uint8_t>(recipe_.spacing),
                                          .most_rows = static_cast<std::uint16_t>(recipe_.most_rows)};
  for (int c = 0; c < components; ++c) {
    const float gain =
        descriptor_deviation / std::sqrt(variances[0]) * std::pow(variances[0] / variances[c], recipe_.evening);
    const float scale = gain * quantise_narrow(pca.directions.col(c), descriptor.weights);
    const float centre =
        std::inner_product(pca.mean.begin(), pca.mean.end(), descriptor.weights.end() - pca.mean.size(), 0.0F);
    descriptor.scales.push_back(scale);
    descriptor.biases.push_back(64 - centre * scale);
  }
  add_stage(std::move(descriptor));
  co_yield Progress{"learning descriptors", 1};
}

Task<> StreamLearner::learn_words() {
  const Matrix descriptors = sample_windows(1, 1, std::max(window_count, descriptors_per_word * recipe_.words));
  const Matrix centres =
      co_await k_means(descriptors, {recipe_.words, 15, Nearness::distance, "learning words"}, random_, host_);

  const int bins = count_bins(recipe_);
  format::WordPyramidSpec pyramid{.neighbours = static_cast<std::uint8_t>(recipe_.neighbours),
                                  .statistic = recipe_.statistic,
                                  .bins = static_cast<std::uint8_t>(bins)};
  for (const float level : centres.reshaped())
    pyramid.words.push_back(static_cast<std::int8_t>(std::lround(level - 64)));
  for (const int cells : recipe_.cells) {
    pyramid.levels.emplace_back(bins / cells, std::max(bins / cells / (recipe_.overlap ? 2 : 1), 1));
  }
  spec.pooling.Set(std::move(pyramid));
}

}  // namespace

int count_bins(const StreamRecipe& recipe) {
  int bins = 1;
  for (const int cells : recipe.cells) bins = std::lcm(bins, recipe.overlap && cells > 1 ? 2 * cells : cells);
  return bins;
}

Task<format::StreamSpec> learn_stream(format::FrontUnion front, const StreamRecipe& recipe,
                                      std::span<const Image> pictures, std::uint64_t seed, const Host& host) {
  StreamLearner learner(recipe, pictures, seed, host);
  learner.spec.name = recipe.name;
  learner.spec.front = std::move(front);
  learner.spec.scales = recipe.shares();
  if (recipe.flatten) {
    learner.spec.pooling.Set(format::FlattenSpec());
    co_return std::move(learner.spec);
  }
  if (recipe.front == StreamRecipe::Front::grey) {
    Task<> filters =
        recipe.learner == StreamRecipe::Learner::k_means ? learner.learn_filters() : learner.code_filters();
    co_await filters;
  }
  if (recipe.pairs) learner.add_stage(format::MaxPool3dSpec());
  if (recipe.mean_pool) learner.add_stage(format::MeanPoolSpec());
  co_await learner.learn_descriptor();
  co_await learner.learn_words();
  co_return std::move(learner.spec);
}

}  // namespace midfea
