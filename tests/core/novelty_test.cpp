#include "core/heads/novelty.hpp"

#include "tests/core/support.hpp"

namespace midfea::testing {

TEST_CASE("novelty is the larger of strangeness and doubt") {
  const Familiarity seen = Familiarity::of(std::array{1.0F, 4.0F, -2.0F, 0.5F}, 3);
  CHECK(seen.likeness == 0.5F);
  CHECK(seen.lead == 3);
  CHECK(seen.height == 3);

  format::NoveltySpec spec;
  spec.likeness = 2;
  spec.lead = 1;
  CHECK(seen.novelty(spec) == 0);
  spec.doubt = std::make_unique<format::DoubtSpec>(format::DoubtSpec{.likeness = 3, .lead = 0.25F, .height = 0.25F});
  CHECK(seen.novelty(spec) == 0.25F);
  spec.offset = 6;
  CHECK(seen.novelty(spec) == 2);
}

TEST_CASE("doubt alone never makes a picture unknown") {
  Random random(25);
  format::NoveltySpec spec;
  spec.doubt = std::make_unique<format::DoubtSpec>(format::DoubtSpec{.likeness = 2, .lead = 1, .height = 1});
  for (int i = 0; i < 200; ++i) {
    const std::array projected{random.uniform(-3, 3), random.uniform(-3, 3), random.uniform(-3, 3)};
    const float novelty = Familiarity::of(projected, 2).novelty(spec);
    CHECK((novelty > 0 && novelty <= 1));
  }
}

TEST_CASE("a class that was left out looks stranger than those taught") {
  for (const int left_out : {0, 1, 2}) {
    Random random(26);
    Trainer trainer(quick_recipe());
    for (int i = 0; i < 30; ++i) {
      if (i % 3 != left_out) trainer.add(sample_of(std::to_string(i % 3), figure(i % 3, random)));
    }
    const Model model = trainer.train().finish().model;
    Workspace workspace;
    const auto novelty = [&](int kind) { return model.predict({figure(kind, random).view()}, workspace).novelty; };
    int stranger = 0;
    for (int i = 0; i < 20; ++i) stranger += novelty(left_out) > novelty((left_out + 1 + i % 2) % 3) ? 1 : 0;
    CAPTURE(left_out);
    CHECK(stranger >= 18);
  }
}

}  // namespace midfea::testing
