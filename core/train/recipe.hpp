#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/format/model_generated.h"
#include "core/train/convnet/options.hpp"
#include "core/train/settings.hpp"

namespace midfea {

// Recipe::settings() says what each value means. These initial values are the compact recipe's shape stream.
struct StreamRecipe {
  enum class Front { grey, colour, convnet, network };
  enum class Learner { k_means, dictionary, encoder };

  std::string name;
  Front front = Front::grey;
  bool enabled = true;
  float weight = 1;
  float size = 1;  // the share of the model's input that the scales are percentages of
  std::vector<int> scales = {100, 50, 33};

  int light_passes = 3;
  float light_floor = 5;
  float light_gain = 128;
  Learner learner = Learner::k_means;
  int filters = 8;
  int filter_size = 5;
  float whitening = 0.5F;
  bool rectify = true;
  float noise_floor = 24;
  bool pairs = false;

  bool mean_pool = true;
  int window = 3;
  int spacing = 2;
  int most_rows = 28;
  int components = 32;
  float evening = 0.25F;

  bool flatten = false;
  int words = 32;
  int neighbours = 1;
  format::Statistic statistic = format::Statistic::residuals;
  std::vector<int> cells = {1, 2, 4};
  bool overlap = false;

  // As shares of the model's input.
  std::vector<float> shares() const;
  bool operator==(const StreamRecipe&) const = default;
};

struct NeuronRecipe {
  enum class Start { classes, random };
  static constexpr int most_neurons = 16384;
  // Beyond this there is no NS layer: it would take longer than all the rest of training.
  static constexpr int most_classes = 256;

  bool enabled = true;
  int per_class = 0;
  int total = 0;
  Start start = Start::classes;
  int rounds = 5;
  float alpha = 1.5F;
  float beta = 2;
  float gamma = 2;
  float lambda = 0.3F;
};

// Values for the stages of the one pipeline.
struct Recipe {
  enum class Dictionary { learned, shared };
  enum class Classifier { svm, logistic };
  enum class Basis { discriminant, span };

  std::string name;
  std::uint64_t seed = 0;

  // The maps of this size come out at whole tiles of the kernels.
  int width = 126;
  int height = 126;
  format::Fit fit = format::Fit::cover;
  bool mirror = false;
  Dictionary dictionary = Dictionary::learned;

  std::vector<StreamRecipe> streams;
  midfea::convnet::ConvnetOptions convnet;  // for a stream whose front is one
  std::optional<format::OutsideEmbeddingSpec> embedding;
  float embedding_weight = 4;
  bool projection = false;
  int projected_size = 3000;

  int jitter_rows = 900;
  int jitter = 6;
  bool adapt = true;
  Classifier classifier = Classifier::svm;
  float cost = 10;
  bool shift_classes = false;
  Basis basis = Basis::discriminant;
  NeuronRecipe neurons;
  int gram_rows = 1500;
  float sensitivity = 0.5F;

  // Throws BAD_SETTING for a name that is not in names().
  static Recipe named(std::string_view name);
  static std::vector<std::string> names();

  // The result refers to this object.
  Settings settings();
  format::FramingSpec framing() const;
  // Adds an outside embedding as one more stream. With `alone`, it replaces the streams that look at pictures.
  void use_embedding(const std::string& id, int size, bool alone);
  bool has_convnet() const;
  bool has_network() const;
  // Whether the filters are tuned with labels, so that folds cannot share them.
  bool dictionary_reads_labels() const;
};

}  // namespace midfea
