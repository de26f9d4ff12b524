#include "core/train/recipe.hpp"

#include <algorithm>

#include "core/base/error.hpp"

namespace midfea {
namespace {

using FrontKind = StreamRecipe::Front;

Recipe compact_recipe() {
  Recipe recipe;
  recipe.streams = {{.name = "shape", .weight = 3},
                    {.name = "colour",
                     .front = FrontKind::colour,
                     .scales = {50},
                     .mean_pool = false,
                     .spacing = 1,
                     .most_rows = 1024,
                     .components = 24,
                     .evening = 0.5F,
                     .cells = {1, 3}}};
  // Each costs a kilobyte, and without the network more gain nothing.
  recipe.neurons.per_class = 2;
  return recipe;
}

// The network needs more pixels than MidFea's streams, which keep their own size.
Recipe with_network(int network_side, int midfea_side) {
  Recipe recipe = compact_recipe();
  recipe.width = recipe.height = network_side;
  recipe.neurons = {};
  for (StreamRecipe& stream : recipe.streams) {
    stream.size = static_cast<float>(midfea_side) / static_cast<float>(network_side);
  }
  recipe.streams.push_back(
      {.name = "network", .front = FrontKind::network, .weight = 12, .scales = {100}, .cells = {1, 2}});
  return recipe;
}

Recipe accurate_recipe() {
  Recipe recipe = with_network(224, 150);
  recipe.fit = format::Fit::stretch;
  StreamRecipe& shape = recipe.streams[0];
  shape.scales = {100, 71, 50};
  shape.window = 4;
  shape.most_rows = 1024;
  shape.components = 48;
  shape.words = 48;
  shape.neighbours = 3;
  recipe.gram_rows = 8000;
  return recipe;
}

Recipe paper_recipe() {
  Recipe recipe;
  recipe.width = recipe.height = 150;
  recipe.fit = format::Fit::stretch;
  recipe.streams = {{.name = "shape",
                     .scales = {100},
                     .light_passes = 0,
                     .filters = 9,
                     .filter_size = 7,
                     .noise_floor = 16,
                     .pairs = true,
                     .mean_pool = false,
                     .window = 2,
                     .spacing = 1,
                     .most_rows = 1024,
                     .evening = 0,
                     .words = 1000,
                     .statistic = format::Statistic::presence}};
  recipe.projection = true;
  recipe.shift_classes = true;
  recipe.jitter = 0;
  recipe.gram_rows = 8000;
  return recipe;
}

Recipe convnet_start() {
  Recipe recipe;
  recipe.width = recipe.height = 143;
  recipe.fit = format::Fit::contain;
  recipe.shift_classes = true;
  recipe.streams = {{.name = "network", .front = FrontKind::convnet, .scales = {100}}};
  recipe.gram_rows = 8000;
  return recipe;
}

Recipe convnet_recipe() {
  Recipe recipe = convnet_start();
  recipe.streams[0].flatten = true;
  recipe.adapt = false;
  recipe.classifier = Recipe::Classifier::logistic;
  recipe.cost = 100;
  recipe.neurons.enabled = false;
  return recipe;
}

// The network's first stage under the default recipe's words, pyramid and NS layer.
Recipe convnet_pyramid_recipe() {
  Recipe recipe = convnet_start();
  StreamRecipe& stream = recipe.streams[0];
  stream.mean_pool = false;
  stream.window = 2;
  stream.most_rows = 1024;
  stream.components = 48;
  stream.neighbours = 3;
  recipe.convnet.training = convnet::ConvnetOptions::Training::u;
  return recipe;
}

void declare_stream(StreamRecipe& stream, Settings& settings) {
  const std::string key = stream.name + ".";
  settings.toggle(stream.name, stream.enabled, "use this stream");
  settings.number(key + "weight", stream.weight, 0.001F, 1000, "its share of the features, before adaptation");
  if (stream.flatten) return;
  settings.numbers(key + "cells", stream.cells, 1, 16, "cells on a side at each level; one number is a plain grid");
  if (stream.front == FrontKind::network) return;
  settings.number(key + "size", stream.size, 0.05F, 1, "the share of the input's side that its scales start from");
  settings.numbers(key + "scales", stream.scales, 10, 100, "sizes of the picture, in percent");
  if (stream.front == FrontKind::grey) {
    settings.number(key + "light", stream.light_passes, 0, 4, "blur passes for the local mean; 0 keeps plain grey");
    settings.number(key + "light-floor", stream.light_floor, 0.01F, 1000, "grey levels added to the divisor");
    settings.number(key + "light-gain", stream.light_gain, 1, 10000, "levels for a contrast of 1");
    settings.choice(key + "learner", stream.learner, {"k-means", "dictionary", "encoder"},
                    "where filters come from; the last two are learned by convolutional sparse coding");
    settings.number(key + "filters", stream.filters, 2, 32, "filters in the bank");
    settings.number(key + "filter-size", stream.filter_size, 2, 15, "pixels on a side");
    settings.number(key + "whitening", stream.whitening, 0, 1, "how far patches are whitened before k-means");
    settings.toggle(key + "rectify", stream.rectify, "sign-free filters and absolute responses");
    settings.number(key + "noise-floor", stream.noise_floor, 0.001F, 10000, "ε of the last normalisation, in levels");
    settings.toggle(key + "pairs", stream.pairs, "3D max-pooling over all pairs of filters");
  }
  settings.toggle(key + "mean-pool", stream.mean_pool, "a 2×2 mean before the window");
  settings.number(key + "window", stream.window, 1, 8, "cells on a side of the descriptor");
  settings.number(key + "spacing", stream.spacing, 1, 8, "cells from one of the window's to the next");
  settings.number(key + "rows", stream.most_rows, 1, 1024, "taller maps get descriptors at only this many rows");
  settings.number(key + "components", stream.components, 4, 256, "principal components kept, rounded up to fours");
  settings.number(key + "evening", stream.evening, 0, 0.5F, "components are divided by this power of their variance");
  settings.number(key + "words", stream.words, 2, 4096, "size of the codebook");
  settings.number(key + "neighbours", stream.neighbours, 1, 4, "words that each descriptor is assigned to");
  settings.choice(key + "statistic", stream.statistic, {"residuals", "max"}, "what is pooled for each word");
  settings.toggle(key + "overlap", stream.overlap, "add cells halfway between the others");
}

void declare_neurons(NeuronRecipe& neurons, Settings& settings) {
  settings.toggle("ns", neurons.enabled, "the neuron-selectivity layer");
  settings.number("ns.per-class", neurons.per_class, 0, 200, "neurons for each class; 0 follows its number of samples");
  settings.number("ns.neurons", neurons.total, 0, NeuronRecipe::most_neurons, "neurons in all; 0 follows ns.per-class");
  settings.choice("ns.start", neurons.start, {"classes", "random"}, "k-means in each class, or random matrices");
  settings.number("ns.rounds", neurons.rounds, 1, 1000, "rounds of updating H, D and the encoder");
  settings.number("ns.alpha", neurons.alpha, 0.001F, 1000, "weight of the encoder's error");
  settings.number("ns.beta", neurons.beta, 0, 1000, "weight of the spread within a class");
  settings.number("ns.gamma", neurons.gamma, 0, 1000, "weight of the overlap between classes");
  settings.number("ns.lambda", neurons.lambda, 0, 1000, "weight of row sparsity");
}

}  // namespace

std::vector<float> StreamRecipe::shares() const {
  std::vector<float> result;
  result.reserve(scales.size());
  for (const int percent : scales) result.push_back(size * static_cast<float>(percent) / 100);
  return result;
}

std::vector<std::string> Recipe::names() {
  return {"default", "compact", "accurate", "paper", "convnet", "convnet-pyramid"};
}

Recipe Recipe::named(std::string_view name) {
  Recipe recipe;
  if (name == "default") {
    recipe = with_network(192, 126);
  } else if (name == "compact") {
    recipe = compact_recipe();
  } else if (name == "accurate") {
    recipe = accurate_recipe();
  } else if (name == "paper") {
    recipe = paper_recipe();
  } else if (name == "convnet") {
    recipe = convnet_recipe();
  } else if (name == "convnet-pyramid") {
    recipe = convnet_pyramid_recipe();
  } else {
    std::string known;
    for (const std::string& other : names()) known += (known.empty() ? "" : ", ") + other;
    throw Error(ErrorCode::bad_setting, "There is no recipe \"" + std::string(name) + "\". Use one of: " + known + ".");
  }
  recipe.name = name;
  return recipe;
}

Settings Recipe::settings() {
  Settings settings;
  settings.number("width", width, 16, 1024, "pixels across the model's input");
  settings.number("height", height, 16, 1024, "pixels down the model's input");
  settings.choice("fit", fit, {"cover", "contain", "stretch"}, "how a picture of another shape fills the input");
  settings.toggle("mirror", mirror, "mirror every picture, in training and in use");
  settings.choice("dictionary", dictionary, {"learned", "shared"},
                  "learn filters and words from the pictures, or take the built-in ones");

  for (StreamRecipe& stream : streams) declare_stream(stream, settings);
  if (has_convnet()) convnet.declare(settings);
  settings.number("embedding.weight", embedding_weight, 0.001F, 1000, "an outside embedding's share, likewise");
  settings.toggle("projection", projection, "random projection of the features");
  settings.number("projection.size", projected_size, 1, 1 << 19, "features after it");
  settings.number("jitter", jitter, 0, 32, "most jittered copies of a picture");
  settings.number("jitter.rows", jitter_rows, 0, 1000000, "fewer copies are made, to keep all pictures within this");
  settings.toggle("adapt", adapt, "choose block weights, jitter and cost by validation");
  settings.choice("classifier", classifier, {"svm", "logistic"}, "the linear classifier");
  settings.number("cost", cost, 0.001F, 1e6F, "the classifier's C, before adaptation");
  settings.toggle("shift-classes", shift_classes, "fit an offset for each class; it needs many independent samples");
  settings.number("gram-rows", gram_rows, 0, 20000, "up to this many pictures, train in their span; then on features");
  settings.choice("basis", basis, {"discriminant", "span"},
                  "what the NS layer sees: the discriminants of one short block of features, or of them all");
  declare_neurons(neurons, settings);
  settings.number("sensitivity", sensitivity, 0, 1, "how readily the model calls a picture unknown");
  return settings;
}

format::FramingSpec Recipe::framing() const {
  return {.width = static_cast<std::uint16_t>(width),
          .height = static_cast<std::uint16_t>(height),
          .fit = fit,
          .mirror = mirror};
}

void Recipe::use_embedding(const std::string& id, int size, bool alone) {
  embedding = {.id = id, .size = static_cast<std::uint32_t>(size)};
  if (alone) streams.clear();
}

bool Recipe::has_convnet() const {
  return std::ranges::count(streams, StreamRecipe::Front::convnet, &StreamRecipe::front) > 0;
}

bool Recipe::has_network() const {
  return std::ranges::count(streams, StreamRecipe::Front::network, &StreamRecipe::front) > 0;
}

bool Recipe::dictionary_reads_labels() const { return has_convnet() && convnet.reads_labels(); }

}  // namespace midfea
