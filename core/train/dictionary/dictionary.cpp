#include "core/train/dictionary/dictionary.hpp"

#include <algorithm>
#include <functional>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/features/extractor.hpp"
#include "core/math/random.hpp"
#include "core/train/convnet/network_learning.hpp"
#include "core/train/dictionary/dead_leaves.hpp"
#include "core/train/dictionary/shared_dictionary.hpp"
#include "core/train/dictionary/stream_learning.hpp"

namespace midfea {
namespace {

format::FrontUnion front_of(const StreamRecipe& stream) {
  format::FrontUnion front;
  if (stream.front == StreamRecipe::Front::colour) {
    front.Set(format::ColourCellsSpec());
  } else {
    front.Set(format::LightNormalisationSpec{.blur_passes = static_cast<std::uint8_t>(stream.light_passes),
                                             .floor = stream.light_floor,
                                             .gain = stream.light_gain});
  }
  return front;
}

// A picture of one colour would get a word that matches it exactly, and so no features. A synthetic one stands in.
std::vector<Image> pictures_to_learn_from(std::span<const Image> pictures, std::uint64_t seed) {
  Random random(seed);
  std::vector<Image> chosen;
  for (const Image& picture : pictures.first(std::min(pictures.size(), dictionary_pictures))) {
    const bool flat = std::ranges::adjacent_find(picture.pixels, std::not_equal_to()) == picture.pixels.end();
    chosen.push_back(flat ? dead_leaves(picture.width, picture.height, random) : picture);
  }
  return chosen;
}

// No more than the stream will have. A window has at least four numbers to a cell.
std::size_t least_features(const StreamRecipe& stream) {
  if (stream.flatten || stream.front == StreamRecipe::Front::network) return 0;
  const int components = std::min(stream.components, 4 * stream.window * stream.window);
  std::size_t cells = 0;
  for (const std::size_t side : stream.cells) cells += side * side;
  return cells * stream.words * (stream.statistic == format::Statistic::residuals ? components : 1);
}

Task<format::ModelSpec> assemble(const Recipe& recipe, const LabelledPictures& pictures, const Host& host) {
  format::ModelSpec model;
  model.recipe = recipe.name;
  model.framing = std::make_unique<format::FramingSpec>(recipe.framing());
  if (recipe.embedding) model.embedding = std::make_unique<format::OutsideEmbeddingSpec>(*recipe.embedding);
  const std::vector<Image> some = pictures_to_learn_from(pictures.images, recipe.seed);
  for (const StreamRecipe& stream : recipe.streams) {
    if (stream.front == StreamRecipe::Front::network) {
      auto& cells = model.streams.emplace_back(network_stream()).pooling.AsMeanPyramid()->cells;
      cells.assign(stream.cells.begin(), stream.cells.end());
    } else if (recipe.dictionary == Recipe::Dictionary::shared) {
      std::vector<format::StreamSpec> shared = shared_streams();
      model.streams.push_back(std::move(*std::ranges::find(shared, stream.name, &format::StreamSpec::name)));
      model.streams.back().scales = stream.shares();
    } else {
      const std::uint64_t seed = Random(recipe.seed, model.streams.size()).next();
      format::FrontUnion front = front_of(stream);
      if (stream.front == StreamRecipe::Front::convnet) {
        front.Set(co_await convnet::learn_network(recipe.convnet, pictures.images, pictures.kinds, seed, host));
      }
      model.streams.push_back(co_await learn_stream(std::move(front), stream, some, seed, host));
    }
  }
  // A projection that would not shorten the features is left out.
  if (recipe.projection && recipe.projected_size < padded_length(Extractor(model).blocks())) {
    model.random_projection = std::make_unique<format::RandomProjectionSpec>(
        format::RandomProjectionSpec{.seed = recipe.seed, .size = static_cast<std::uint32_t>(recipe.projected_size)});
  }
  co_return model;
}

}  // namespace

void check_recipe(const Recipe& recipe) {
  const auto refuse = [](const std::string& message) { throw Error(ErrorCode::bad_setting, message); };
  if (recipe.streams.empty() && !recipe.embedding) refuse("Every stream is switched off. Leave at least one on.");
  const std::vector<StreamRecipe> usual = Recipe::named("compact").streams;
  std::size_t features = 0;
  for (const StreamRecipe& stream : recipe.streams) {
    features += least_features(stream);
    if (features > limits::features) {
      throw Error(ErrorCode::too_large, "These settings give at least " + std::to_string(features) +
                                            " features, and the limit is " + std::to_string(limits::features) +
                                            ". Use fewer words, components or cells.");
    }
    if (stream.front == StreamRecipe::Front::network) continue;
    const auto has_the_same_stages = [&](StreamRecipe other) {
      other.weight = stream.weight;
      other.size = stream.size;
      return other == stream;
    };
    if (recipe.dictionary == Recipe::Dictionary::shared && std::ranges::none_of(usual, has_the_same_stages)) {
      refuse("The shared dictionary fits only the streams of default and compact. Use dictionary=learned.");
    }
    if (count_bins(stream) > 16) refuse("The cells of " + stream.name + " need over 16 bins a side. Use, say, 1,2,4.");
    if (stream.neighbours > stream.words) refuse("The stream " + stream.name + " has more neighbours than words.");
  }
}

Task<format::ModelSpec> learn_dictionary(const Recipe& recipe, const LabelledPictures& pictures, const Host& host) {
  try {
    format::ModelSpec model = co_await assemble(recipe, pictures, host);
    const Extractor check(model);
    co_return model;
  } catch (const Error& error) {
    // The stages check their sizes as they would a file's, but here the settings are the cause.
    if (error.code() != ErrorCode::bad_model) throw;
    throw Error(
        ErrorCode::bad_setting,
        "These settings do not fit together. Use a larger picture or scale, or smaller filters, windows or codebooks.");
  }
}

}  // namespace midfea
