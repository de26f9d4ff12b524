#include <set>

#include "core/train/samples/folds.hpp"
#include "tests/core/support.hpp"

namespace midfea::testing {
namespace {

// A trainer of vectors alone, which needs no pictures.
Recipe vector_recipe(int size, const char* neurons = "on") {
  Recipe recipe = recipe_with("default", {{"ns", neurons}});
  recipe.use_embedding("toy", size, true);
  return recipe;
}

// Near the corner of a cube that the bits of `corner` name.
std::vector<float> near_corner(int corner, Random& random, float noise) {
  std::vector<float> values(8);
  for (int i = 0; i < 8; ++i) values[i] = (i < 3 ? (corner >> i & 1) * 2 - 1 : 0) + noise * random.normal();
  return values;
}

}  // namespace

TEST_CASE("dealing keeps every group whole, and gives each fold its share of each class") {
  for (int seed = 0; seed < 30; ++seed) {
    Random random(seed);
    const int folds = 2 + static_cast<int>(random.below(5)), count = 20 + static_cast<int>(random.below(100));
    std::vector<int> groups(count), classes(count), alone(count);
    for (int i = 0; i < count; ++i) {
      groups[i] = static_cast<int>(random.below(12));
      classes[i] = static_cast<int>(random.below(3));
      alone[i] = i;
    }
    const std::vector<int> grouped = deal_groups(groups, classes, folds, random);
    std::set<std::pair<int, int>> places;
    for (int i = 0; i < count; ++i) places.emplace(groups[i], grouped[i]);
    CHECK(places.size() == std::set(groups.begin(), groups.end()).size());

    const std::vector<int> dealt = deal_groups(alone, classes, folds, random);
    std::vector<std::vector<int>> sizes(3, std::vector<int>(folds));
    for (int i = 0; i < count; ++i) ++sizes[classes[i]][dealt[i]];
    for (const auto& of_class : sizes) CHECK(std::ranges::max(of_class) - std::ranges::min(of_class) <= 1);
  }
}

TEST_CASE("a burst that spans classes is held out whole, so its room cannot mislead about it") {
  // Each room moves every class far, in a direction of its own.
  Random random(40);
  Trainer trainer(vector_recipe(32));
  for (int i = 0; i < 120; ++i) {
    const int room = i % 5, label = i / 5 % 3;
    std::vector<float> values(32);
    for (float& value : values) value = 0.05F * random.normal();
    values[label] += 1;
    values[3 + room] += 4;
    trainer.add({std::to_string(label), {}, values, room});
  }
  const Report report = trainer.train().finish().report;
  CHECK(report.validated == 120);
  CHECK(report.confusion.accuracy() > 0.95);
  CHECK(mentions(report.scope, "held out whole"));
}

TEST_CASE("the NS layer learns classes that are mixtures, which no linear answer can, and the report says so") {
  for (const char* neurons : {"off", "on"}) {
    Random random(41);
    Trainer trainer(vector_recipe(8, neurons));
    const auto parity = [](int corner) { return (corner ^ corner >> 1) & 1; };
    for (int i = 0; i < 160; ++i) trainer.add({std::to_string(parity(i % 4)), {}, near_corner(i % 4, random, 0.1F)});
    const auto [model, report] = trainer.train({.labels = {"0", "1"}}).finish();
    Workspace workspace;
    double right = 0;
    for (int i = 0; i < 200; ++i) {
      right += model.predict({{}, near_corner(i % 4, random, 0.1F)}, workspace).label == parity(i % 4) ? 0.005 : 0;
    }
    CAPTURE(neurons, right);
    CHECK((right > 0.9) == (neurons == std::string("on")));
    CHECK(std::abs(report.confusion.accuracy().value_or(9) - right) < 0.2);
  }
}

TEST_CASE("two bursts a class earn less confidence than forty pictures") {
  const auto confidence = [](int bursts) {
    Random random(42);
    Trainer trainer(vector_recipe(8));
    for (int i = 0; i < 80; ++i) {
      trainer.add({std::to_string(i % 2), {}, near_corner(i % 2, random, 0.1F), i % (2 * bursts)});
    }
    Workspace workspace;
    return trainer.train().finish().model.predict({{}, near_corner(0, random, 0)}, workspace).scores[0];
  };
  CHECK(confidence(2) < 0.9F);
  CHECK(confidence(40) > 0.98F);
}

TEST_CASE("one wrong target is left out and named, and the largest errors are listed") {
  Random random(43);
  Trainer trainer(vector_recipe(3));
  const auto at = [](float value) { return std::vector{std::cos(value / 60), std::sin(value / 60), 1.0F}; };
  for (int i = 0; i < 60; ++i) trainer.add({1.0 * i, {}, at(static_cast<float>(i))});
  trainer.add({-999.0, {}, at(30)});
  const SampleId slip = trainer.add({55.0, {}, at(5)});
  const auto [model, report] = trainer.train().finish();
  Workspace workspace;
  for (const float value : {10.0F, 50.0F}) CHECK(std::abs(model.predict({{}, at(value)}, workspace).value - value) < 4);
  CHECK(report.samples == 61);
  REQUIRE(report.warnings.size() == 1);
  CHECK(mentions(report.warnings[0], "-999"));
  CHECK(report.worst.at(0).sample == slip);
}

TEST_CASE("a class includes its mirror image, unless that is another class") {
  for (const bool handed : {false, true}) {
    Random random(44);
    Trainer trainer(quick_recipe());
    const auto picture = [&](int label) {
      return figure(handed ? 0 : 2 * label, random, handed && label == 1 ? 0.72F : 0.28F);
    };
    for (int i = 0; i < 20; ++i) trainer.add(sample_of(std::to_string(i % 2), picture(i % 2)));
    const auto [model, report] = trainer.train().finish();
    Workspace workspace;
    for (int i = 0; i < 6; ++i) {
      const Image plain = picture(i % 2);
      const Image mirrored = paint(128, 128, [&](int x, int y) { return plain.pixels[y * 128 + 127 - x]; });
      const Prediction& answer = model.predict({mirrored.view()}, workspace);
      CHECK(answer.label == (handed ? 1 - i % 2 : i % 2));
      CHECK(!answer.unknown());
    }
    CHECK(std::ranges::any_of(report.warnings, [](const auto& text) { return mentions(text, "mirror"); }) == handed);
  }
}

TEST_CASE("a higher sensitivity calls more pictures unknown, and changes no label") {
  Trainer trainer(quick_recipe());
  add_figures(trainer, 6);
  std::vector<int> flagged;
  for (const float sensitivity : {0.0F, 0.5F, 1.0F}) {
    const Model model = Model::load(trainer.train({.sensitivity = sensitivity}).finish().model.save());
    CHECK(figure_accuracy(model) >= 0.9);
    Random random(45);
    Workspace workspace;
    flagged.push_back(0);
    for (int i = 0; i < 12; ++i) {
      const Image picture = i < 6 ? figure(i % 3, random, 0.5F, 20) : noise_picture(64, 64, random);
      flagged.back() += model.predict({picture.view()}, workspace).unknown() ? 1 : 0;
    }
  }
  CHECK(flagged[0] <= flagged[1]);
  CHECK(flagged[1] == 6);
  CHECK(flagged[1] < flagged[2]);
}

TEST_CASE("a set that has been too large for copies gets them back when it shrinks") {
  const Recipe recipe = recipe_with("compact", {{"dictionary", "shared"}, {"jitter.rows", "24"}});
  Trainer plain(recipe), shrunk(recipe);
  add_figures(plain, 3);
  add_figures(shrunk, 3);
  Random random(46);
  std::vector<SampleId> extra(9);
  for (SampleId& id : extra) id = shrunk.add(sample_of("a", figure(0, random)));
  shrunk.prepare(true).finish();
  for (const SampleId id : extra) shrunk.remove(id);
  CHECK(shrunk.train().finish().model.save() == plain.train().finish().model.save());
}

}  // namespace midfea::testing
