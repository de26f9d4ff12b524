#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <string>

#include "core/base/error.hpp"
#include "core/format/model_file.hpp"
#include "core/model/inspection.hpp"
#include "core/train/convnet/coding_views.hpp"
#include "core/train/convnet/network_learning.hpp"
#include "core/train/convnet/sparse_coding.hpp"
#include "core/train/trainer.hpp"
#include "tests/core/convnet/support.hpp"

namespace midfea::convnet {
namespace {

constexpr int picture_side = 40;

// Noisy stripes of any phase, in one of three directions.
Image stripes(int direction, Random& random) {
  Image image;
  image.resize(picture_side, picture_side);
  const float angle = direction * 1.05F + random.uniform(-0.1F, 0.1F);
  const float phase = random.uniform(0, 6.3F);
  for (int i = 0; i < image.pixels.size(); ++i) {
    const int x = i % picture_side;
    const int y = i / picture_side;
    const float wave = std::sin(x * std::cos(angle) + y * std::sin(angle) + phase);
    image.pixels[i] = 0xff000000 + 0x010101 * static_cast<int>(128 + 50 * wave + random.uniform(-50, 50));
  }
  return image;
}

Recipe small_recipe(const std::string& name, const std::string& training) {
  Recipe recipe = Recipe::named(name);
  recipe.width = recipe.height = picture_side;
  recipe.jitter = 0;
  recipe.settings().set("convnet", training);
  recipe.convnet.sparsity_trials = 2;
  recipe.convnet.stages = {{{{8, 5, 1, 1, 4, 2}, {.sparsity = 0, .samples = 128, .crop = 14}},
                            {{12, 3, 1, 4, 6, 3}, {.sparsity = 0.5F, .samples = 64, .crop = 8}}}};
  recipe.convnet.fine_tuning.epochs = 2;
  return recipe;
}

// With `meaningful` off, the labels have nothing to do with the pictures.
Trained train_on_stripes(const Recipe& recipe, int count, bool meaningful = true) {
  Random random(30);
  Trainer trainer(recipe);
  for (int i = 0; i < count; ++i) {
    Image image = stripes(meaningful ? i % 3 : 0, random);
    trainer.add({std::to_string(i % 3), [image] { return image; }});
  }
  return trainer.train().finish();
}

struct Lesson {
  std::vector<Image> pictures;
  std::vector<int> classes;
  ConvnetOptions options = small_recipe("convnet", "U+U+").convnet;

  Lesson() {
    Random random(31);
    for (int i = 0; i < 24; ++i) pictures.push_back(stripes(classes.emplace_back(i % 3), random));
  }

  // The saved network, and how many steps it took.
  std::pair<std::vector<std::uint8_t>, int> learn(const Host& host) const {
    Task<format::ConvNetworkSpec> task = learn_network(options, pictures, classes, 1, host);
    int steps = 0;
    while (task.step()) ++steps;
    format::ModelSpec model;
    model.streams.emplace_back().front.Set(task.finish());
    return {encode_model(model), steps};
  }
};

}  // namespace

TEST_CASE("every kind of network learns a simple task, and predicts from its file", "[convnet]") {
  const auto [name, training] = GENERATE(table<std::string, std::string>({{"convnet", "U"},
                                                                          {"convnet", "U+"},
                                                                          {"convnet", "UU"},
                                                                          {"convnet", "U+U+"},
                                                                          {"convnet", "RR"},
                                                                          {"convnet-pyramid", "U"}}));
  CAPTURE(name, training);
  const Model model(decode_model(encode_model(train_on_stripes(small_recipe(name, training), 30).model.spec())));
  Random random(32);
  Workspace workspace;
  for (int i = 0; i < 15; ++i) {
    const Image image = stripes(i % 3, random);
    CHECK(model.predict({image.view()}, workspace).label == i % 3);
  }
}

TEST_CASE("the report of a tuned network comes from pictures whose labels it never saw", "[convnet]") {
  Recipe recipe = small_recipe("convnet", "R+R+");
  recipe.convnet.fine_tuning = {.epochs = 25, .rate = 0.1F, .dropout = 0, .jitter = 0};
  const Report report = train_on_stripes(recipe, 120, false).report;
  CHECK(report.validated == 24);
  CHECK(report.mistakes.size() >= 9);
}

TEST_CASE("an interrupted run resumes to the very same network, on any number of threads", "[convnet]") {
  Lesson lesson;
  lesson.options.fine_tuning.epochs = 48;
  std::vector<std::vector<std::uint8_t>> checkpoints;
  Host host;
  host.save_checkpoint = [&](auto bytes) { checkpoints.emplace_back(bytes.begin(), bytes.end()); };
  const auto [whole, whole_steps] = lesson.learn(host);
  REQUIRE(checkpoints.size() == 3);  // after each stage, and once while tuning

  Host later{.threads = 3};
  std::vector<std::uint8_t> kept;
  later.load_checkpoint = [&] { return kept; };
  for (const auto& checkpoint : checkpoints) {
    kept = checkpoint;
    const auto [resumed, steps] = lesson.learn(later);
    CHECK(resumed == whole);
    CHECK(steps < whole_steps / 2);
  }

  SECTION("a damaged checkpoint is ignored") {
    kept[kept.size() / 2] ^= 1;
    CHECK(lesson.learn(later).first == whole);
  }
  SECTION("so is one from other pictures") {
    lesson.pictures[5].pixels[7] ^= 1;
    CHECK(lesson.learn(later).second > whole_steps / 2);
  }
}

TEST_CASE("options that do not go together are refused", "[convnet]") {
  Lesson lesson;
  StageLayout& second = lesson.options.stages[1].layout;
  SECTION("a table not in fours") { second.fan_in = 3; }
  SECTION("pooling wider than the maps") { second.pool = 30; }
  SECTION("a similarity tensor beyond memory") { second = {.maps = 1024, .size = 15, .fan_in = 4, .pool = 1}; }
  CHECK_THROWS_AS(lesson.learn({}), Error);
}

TEST_CASE("the reconstruction on show resembles the normalised picture", "[convnet]") {
  const Lesson lesson;
  const format::ConvNetworkSpec network =
      learn_network(lesson.options, lesson.pictures, lesson.classes, 1, {}).finish();
  const std::vector<StageView> views = view_sparse_coding(network, lesson.pictures[0]);
  REQUIRE(views.size() == 4);
  CHECK(std::ranges::count(views[0].data, 0.F) > views[0].data.size() / 2);
  Tensor input;
  ContrastState state;
  normalise_picture(network.contrast, lesson.pictures[0], input, state);
  mask_border(5, input);
  CHECK(dot(views[1].data, input.values) > 0.6 * std::sqrt(energy_of(views[1].data) * energy_of(input.values)));
}

}  // namespace midfea::convnet
