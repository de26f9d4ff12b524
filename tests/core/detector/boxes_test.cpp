#include <algorithm>
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <functional>

#include "core/math/random.hpp"
#include "core/model/detector/miss_rate.hpp"
#include "core/model/detector/pyramid.hpp"
#include "core/model/detector/suppression.hpp"

namespace midfea {
namespace {

using Catch::Approx;

constexpr WindowShape upright{40, 76, 25, 60};

TEST_CASE("overlaps have their known values", "[detector]") {
  CHECK(intersection_over_union({0, 0, 10, 10}, {5, 0, 10, 10}) == Approx(1 / 3.0));
  CHECK(intersection_over_smaller({0, 0, 10, 10}, {8, 2, 4, 4}) == Approx(0.5));
  CHECK(intersection_over_union({0, 0, 10, 10}, {20, 20, 10, 10}) == 0);
}

TEST_CASE("a correction leads from the expected box to the object", "[detector]") {
  const Region expected{10, 20, 25, 60}, object{13, 16, 29, 55};
  CHECK(intersection_over_union(corrected(expected, correction_between(expected, object)), object) == Approx(1));
}

TEST_CASE("suppression keeps what a search of all pairs keeps", "[detector]") {
  Random random(1);
  std::vector<Detection> boxes(400);
  for (Detection& detection : boxes) {
    const float size = random.uniform(5, 80);
    detection = {{random.uniform(0, 300), random.uniform(0, 300), size, 2 * size}, random.uniform()};
  }
  const std::vector<Detection> kept = suppress_overlaps(boxes, 2);

  std::ranges::sort(boxes, std::greater{}, &Detection::score);
  std::vector<Detection> plain;
  for (const Detection& box : boxes) {
    const auto covers = [&](const Detection& better) { return intersection_over_smaller(better.box, box.box) > 0.65F; };
    if (std::ranges::none_of(plain, covers)) plain.push_back(box);
  }
  CHECK(plain.size() < 200);
  CHECK(std::ranges::equal(kept, plain, {}, &Detection::score, &Detection::score));
}

TEST_CASE("boxes on one spot are averaged by score, but faint ones and parts have no say", "[detector]") {
  const std::vector<Detection> kept = suppress_overlaps(
      {{{4, 0, 40, 100}, 0.3F}, {{0, 0, 40, 100}, 0.9F}, {{-6, 0, 40, 100}, 0.05F}, {{10, 50, 20, 50}, 0.8F}}, 0.1F);
  REQUIRE(kept.size() == 1);
  CHECK(kept[0].score == 0.9F);
  CHECK(kept[0].box.x == Approx(1));
  CHECK(kept[0].box.height == Approx(100));
}

TEST_CASE("the miss rate follows a worked example", "[detector]") {
  const Region left{0, 0, 10, 20}, right{50, 0, 10, 20}, elsewhere{100, 0, 10, 20};
  MissRateCurve curve;
  // A hit, the same object again, and a hit that ties with a false positive in the next frame.
  curve.add_frame(std::vector<Detection>{{left, 0.8F}, {left, 0.9F}, {right, 0.6F}}, std::vector{left, right});
  curve.add_frame(std::vector<Detection>{{elsewhere, 0.6F}}, {});
  curve.add_crop(std::vector<Detection>{{elsewhere, 0.99F}, {left, 0.4F}}, left);
  curve.add_crop(std::vector<Detection>{{{4, 0, 10, 20}, 0.99F}}, left);

  CHECK(curve.points().size() == 4);
  CHECK(curve.at_false_positives(0.1).miss_rate == 0.75);
  CHECK(curve.at_false_positives(0.5).miss_rate == 0.75);
  CHECK(curve.at_false_positives(1).miss_rate == 0.25);
  CHECK(curve.at_threshold(0.5F).miss_rate == 0.5);
  CHECK(curve.at_threshold(0.5F).false_positives == 1);
  CHECK(curve.log_average() == Approx(std::pow(std::pow(0.75, 8) * 0.25, 1 / 9.0)));
}

TEST_CASE("some window is near any object, at an edge, filling the height or between tiles", "[detector]") {
  Random random(2);
  for (int trial = 0; trial < 200; ++trial) {
    const float width = 200 + random.below(1200), height = 100 + random.below(1200);
    const float tallest = std::min(height, width * 2.4F);
    const float tall = trial % 3 == 0 ? tallest : random.uniform(96, tallest), wide = tall / 2.4F;
    const auto anywhere = [&](float room) { return std::clamp(random.uniform(-1, 2), 0.F, 1.F) * room; };
    const Region object{anywhere(width - wide), anywhere(height - tall), wide, tall};
    float best = 0;
    for (const PyramidTile& tile : plan_pyramid(upright, width, height, 96.0F)) {
      for (int row = 0; 4 * row + upright.height + 8 <= tile.height; ++row) {
        for (int column = 0; 4 * column + upright.width + 8 <= tile.width; ++column) {
          best = std::max(best, intersection_over_union(tile.expected(column, row), object));
        }
      }
    }
    CHECK(best > 0.72F);
  }
}

TEST_CASE("a picture smaller than the window has no pyramid", "[detector]") {
  CHECK(plan_pyramid(upright, 39, 500, 30).empty());
  CHECK(plan_pyramid(upright, 500, 75, 30).empty());
  CHECK_FALSE(plan_pyramid(upright, 40, 76, 30).empty());
}

}  // namespace
}  // namespace midfea
