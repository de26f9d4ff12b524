#include "core/model/inspection.hpp"
#include "core/train/solvers/algebra.hpp"
#include "tests/core/support.hpp"

namespace midfea::testing {
namespace {

Trained train_figures(const Recipe& recipe, const Host& host = {}) {
  Trainer trainer(recipe, host);
  add_figures(trainer, 10);
  return trainer.train().finish();
}

}  // namespace

TEST_CASE("the general network joins the features, the stages and the heat map") {
  const auto [model, report] = train_figures(recipe_with("default", {{"dictionary", "shared"}, {"jitter", "0"}}));
  CHECK(figure_accuracy(model) == 1);
  CHECK(model.save().size() <= 1'100'000);

  Random random(31);
  Workspace workspace;
  CHECK(model.predict({noise_picture(64, 64, random).view()}, workspace).unknown());
  const auto summary = [&](int kind) { return model.summarise({figure(kind, random).view()}, workspace); };
  const std::vector<float> disc = summary(0);
  const auto likeness = [&](const std::vector<float>& other) {
    return std::inner_product(disc.begin(), disc.end(), other.begin(), 0.0F);
  };
  CHECK(disc.size() == 960);
  CHECK(std::abs(likeness(disc) - 1) < 1e-4F);
  CHECK(likeness(summary(0)) > likeness(summary(2)) + 0.1F);
  const std::vector<StageView> stages = view_stages(model, {figure(0, random).view()}, workspace);
  CHECK(std::ranges::count(stages, "network", &StageView::stream) == 4);
}

TEST_CASE("the compact recipe learns figures in a small model, and knows what it does not know") {
  const auto [model, report] = train_figures(Recipe::named("compact"));
  CHECK(figure_accuracy(model) == 1);
  CHECK(model.save().size() <= 135'000);
  CHECK(report.confusion.accuracy() > 0.9);

  Random random(15);
  Workspace workspace;
  const std::vector<int> classes = neuron_classes(model);
  for (int kind = 0; kind < 3; ++kind) {
    const Prediction& prediction = model.predict({figure(kind, random).view()}, workspace);
    CHECK(!prediction.unknown());
    CHECK(prediction.scores[kind] > 0.7F);
    CHECK(classes[std::ranges::max_element(prediction.neurons) - prediction.neurons.begin()] == kind);
  }
  CHECK(model.predict({noise_picture(64, 64, random).view()}, workspace).unknown());
  const Prediction& black = model.predict({paint(1, 1, [](int, int) { return 0U; }).view()}, workspace);
  CHECK(black.unknown());
  CHECK(std::abs(black.scores[0] + black.scores[1] + black.scores[2] - 1) < 1e-5F);
}

TEST_CASE("the other recipes and solvers learn figures too") {
  const std::pair shared("dictionary", "shared"), few_words("shape.words", "250"), plain("jitter", "0");
  for (const Recipe& recipe :
       {recipe_with("accurate", {plain}),
        recipe_with("paper", {few_words, {"projection.size", "2000"}, {"jitter", "2"}}),
        recipe_with("paper", {few_words, {"basis", "span"}, {"ns.start", "random"}, {"ns.rounds", "30"}}),
        recipe_with("compact", {shared, plain, {"ns", "off"}, {"classifier", "logistic"}}),
        recipe_with("compact", {shared, plain, {"gram-rows", "0"}})}) {
    CAPTURE(recipe.name, recipe.basis, recipe.classifier, recipe.gram_rows);
    CHECK(figure_accuracy(train_figures(recipe).model) >= 0.9);
  }
}

TEST_CASE("a model depends on its samples, not on threads, idle time, removed samples or a cancelled run") {
  const auto expected = train_figures(quick_recipe()).model.save();
  const auto backwards = [](std::size_t count, const Host::Job& job) {
    while (count-- > 0) job(count);
  };
  Trainer trainer(quick_recipe(), {.parallel_for = backwards, .threads = 3});
  Random random(16);
  const SampleId stray = trainer.add(sample_of("stray", noise_picture(128, 128, random)));
  trainer.prepare(true).finish();
  add_figures(trainer, 10);
  trainer.prepare().finish();
  {
    Task<Trained> cancelled = trainer.train();
    CHECK(cancelled.step());
  }
  trainer.remove(stray);
  CHECK(trainer.train().finish().model.save() == expected);
}

TEST_CASE("bursts and near-identical pictures are never validated against themselves") {
  Random random(17);
  Trainer trainer(quick_recipe());
  const Image still = figure(2, random);
  for (int i = 0; i < 12; ++i) {
    trainer.add(sample_of("two bursts", figure(0, random), i / 6));
    trainer.add(sample_of("one burst", figure(1, random), 7));
    trainer.add(sample_of("one picture", still));
  }
  const auto [model, report] = trainer.train().finish();
  CHECK(report.samples == 36);
  CHECK(report.validated == 12);
  CHECK(report.confusion.total(0) == 12);
  CHECK(!report.tested_every_class());
  REQUIRE(report.warnings.size() == 1);
  CHECK(mentions(report.warnings[0], "\"one burst\", \"one picture\""));
  CHECK(figure_accuracy(model) >= 0.9);
}

TEST_CASE("the report does not flatter labels that mean nothing, and names a mislabelled sample") {
  Random random(18);
  Trainer meaningless(quick_recipe());
  for (int i = 0; i < 60; ++i) meaningless.add(sample_of(std::to_string(i % 3), noise_picture(128, 128, random)));
  CHECK(meaningless.train().finish().report.confusion.accuracy() < 0.55);

  Trainer trainer(quick_recipe());
  add_figures(trainer, 10);
  const SampleId wrong = trainer.add(sample_of("a", figure(2, random)));
  const Report report = trainer.train().finish().report;
  REQUIRE(!report.mistakes.empty());
  CHECK(report.mistakes[0].sample == wrong);
  CHECK(report.mistakes[0].predicted == 2);
}

TEST_CASE("a model knows the pictures that it was taught, even if each recording misleads about the next") {
  // Both classes hold the same two figures, and differ only in which lies on which side.
  for (const std::uint64_t seed : {1, 2, 3}) {
    Random random(seed);
    Trainer trainer(quick_recipe());
    std::vector<Image> pictures;
    for (int i = 0; i < 24; ++i) {
      const int label = i % 2, side = i / 2 % 2;
      pictures.push_back(figure(2 * (label ^ side), random, side == 0 ? 0.3F : 0.7F));
      trainer.add(sample_of(std::to_string(label), pictures.back(), side));
    }
    const auto [model, report] = trainer.train().finish();
    Workspace workspace;
    int right = 0;
    for (int i = 0; i < 24; ++i) right += model.predict({pictures[i].view()}, workspace).label == i % 2 ? 1 : 0;
    CHECK(right == 24);
    CHECK(report.confusion.accuracy() < 0.6);
  }
}

TEST_CASE("a tiny class is not starved by a large one, and one picture a class is enough to train") {
  for (const int large : {1, 150}) {
    Random random(19);
    Trainer trainer(quick_recipe());
    for (int i = 0; i < large; ++i) trainer.add(sample_of("a", figure(0, random)));
    for (int i = 0; i < (large == 1 ? 2 : 8); ++i)
      trainer.add(sample_of(i % 2 == 0 ? "b" : "c", figure(1 + i % 2, random)));
    CHECK(figure_accuracy(trainer.train().finish().model) >= (large == 1 ? 0.7 : 0.9));
  }
}

TEST_CASE("regression finds a figure's size") {
  Random random(20);
  Trainer trainer(quick_recipe());
  for (int i = 0; i < 80; ++i) {
    const float radius = random.uniform(10, 45);
    trainer.add(sample_of(1e9 + radius, figure(0, random, 0.5F, radius)));
  }
  const auto [model, report] = trainer.train().finish();
  Workspace workspace;
  for (const float radius : {15.0F, 27.0F, 39.0F}) {
    CHECK(std::abs(model.predict({figure(0, random, 0.5F, radius).view()}, workspace).value - 1e9 - radius) < 3);
  }
  CHECK(report.mean_absolute_error.value_or(99) < 3);
}

TEST_CASE("a regressor knows the pictures that it was taught, even if their numbers mean nothing") {
  for (const std::uint64_t seed : {1, 2, 3}) {
    Random random(seed);
    Trainer trainer(quick_recipe());
    std::vector<Image> pictures;
    for (int i = 0; i < 30; ++i)
      trainer.add(sample_of(1.0 * i, pictures.emplace_back(noise_picture(128, 128, random))));
    const Model model = trainer.train().finish().model;
    Workspace workspace;
    double errors = 0;
    for (int i = 0; i < 30; ++i) errors += std::abs(model.predict({pictures[i].view()}, workspace).value - i);
    CHECK(errors / 30 < 7.5);  // the error of always answering the median
  }
}

TEST_CASE("pictures of one colour can be told apart") {
  Trainer trainer(recipe_with("compact", {{"jitter", "0"}}));
  const auto card = [](int kind, int level) {
    return paint(126, 126, [=](int, int) { return level << (8 * kind) | 0xff000000; });
  };
  for (int i = 0; i < 9; ++i) trainer.add(sample_of(std::to_string(i % 3), card(i % 3, 200 + i)));
  const Model model = trainer.train().finish().model;
  Workspace workspace;
  for (int kind = 0; kind < 3; ++kind) CHECK(model.predict({card(kind, 190).view()}, workspace).label == kind);
}

TEST_CASE("an outside embedding decides what the pictures cannot, and is then required") {
  Random random(21);
  Recipe recipe = quick_recipe();
  recipe.use_embedding("toy", 3, false);
  Trainer trainer(recipe);
  const auto embedding = [&](int kind) { return std::vector{static_cast<float>(kind), 1.0F - kind, random.uniform()}; };
  for (int i = 0; i < 20; ++i) {
    Sample sample = sample_of(std::to_string(i % 2), figure(0, random));
    sample.embedding = embedding(i % 2);
    trainer.add(sample);
  }
  const Model model = trainer.train().finish().model;
  const Image picture = figure(0, random);
  Workspace workspace;
  for (const int kind : {0, 1}) CHECK(model.predict({picture.view(), embedding(kind)}, workspace).label == kind);
  CHECK(mentions(refusal([&] { model.predict({picture.view()}, workspace); }), "\"toy\""));
  CHECK(refusal([&] {
          model.predict({picture.view(), std::array{1.0F, NAN, 0.0F}}, workspace);
        }).starts_with("BAD_EMBEDDING"));
}

TEST_CASE("the heat map lies on the thing, the same way round as the source") {
  for (const bool mirror : {false, true}) {
    Random random(22);
    Recipe recipe = recipe_with(mirror ? "compact" : "default", {{"dictionary", "shared"}, {"jitter", "0"}});
    recipe.mirror = mirror;
    Trainer trainer(recipe);
    for (int i = 0; i < 30; ++i)
      trainer.add(sample_of(std::to_string(i % 2), figure(i % 2 * 2, random, random.uniform(0.25F, 0.75F))));
    const Model model = trainer.train().finish().model;
    Workspace workspace;
    const StageView heat = explain(model, {figure(2, random, 0.25F).view()}, 1, workspace);
    const auto peak = std::ranges::max_element(heat.data) - heat.data.begin();
    CHECK(std::abs(static_cast<double>(peak % heat.width) / heat.width - 0.25) < 0.22);
    CHECK(std::abs(static_cast<double>(peak) / heat.width / heat.height - 0.5) < 0.25);
  }
}

TEST_CASE("what cannot be trained is refused with its cause") {
  Random random(23);
  Trainer trainer(quick_recipe());
  const auto attempt = [&](const TrainingRequest& request = {}) {
    return refusal([&] { trainer.train(request).finish(); });
  };
  CHECK(mentions(attempt(), "no samples"));
  trainer.add(sample_of("a", figure(0, random)));
  CHECK(mentions(attempt(), "only one class"));
  CHECK(mentions(attempt({.labels = {"a", "empty"}}), "\"empty\" has no usable samples"));
  trainer.add({"damaged", [] { return std::optional<Image>(); }});
  CHECK(mentions(attempt({.labels = {"a", "damaged"}}), "\"damaged\" has no usable samples"));
  trainer.add(sample_of(1.5, figure(0, random)));
  CHECK(mentions(attempt(), "some are numbers"));
  CHECK(refusal([&] { trainer.add(sample_of(NAN, figure(0, random))); }).starts_with("BAD_DATA"));

  CHECK(mentions(refusal([] { recipe_with("default", {{"shape.words", "1.5"}}); }), "Use 2 to 4096"));
  CHECK(mentions(refusal([] { recipe_with("default", {{"wrods", "8"}}); }), "shape.words"));
  CHECK(mentions(attempt({.sensitivity = 1.5F}), "sensitivity"));
  CHECK(refusal([] { Trainer{recipe_with("default", {{"shape.words", "4096"}})}; }).starts_with("TOO_LARGE"));
  CHECK(refusal([] { solve_ridge(Matrix::Constant(2, 2, NAN), 0, Vector::Ones(2)); }).starts_with("BAD_DATA"));
  CHECK(refusal([] { train_figures(recipe_with("default", {{"width", "16"}})); }).starts_with("BAD_SETTING"));
}

}  // namespace midfea::testing
