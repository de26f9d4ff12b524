#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "core/base/error.hpp"
#include "core/model/detector/miss_rate.hpp"
#include "core/train/detector/detector_training.hpp"
#include "core/train/detector/window_choice.hpp"

namespace midfea {
namespace {

// Grey rectangles, and a dark oval ring in each of the boxes.
Scene ring_scene(int width, int height, const std::vector<Region>& boxes, Random& random) {
  Scene scene{width, height, std::vector<std::uint8_t>(width * height, 170), boxes};
  const auto paint = [&](const Region& box, int level, bool ring) {
    const Region inside = intersection(box, whole(scene.view()));
    for (int y = inside.y; y < inside.y + inside.height; ++y) {
      for (int x = inside.x; x < inside.x + inside.width; ++x) {
        const float radius =
            2 * std::hypot((x + 0.5F - centre_x(box)) / box.width, (y + 0.5F - centre_y(box)) / box.height);
        if (!ring || (radius > 0.6F && radius < 1)) scene.pixels[y * width + x] = level;
      }
    }
  };
  for (int i = 0; i < width * height / 700; ++i) {
    paint({random.uniform(0, width - 1), random.uniform(0, height - 1), random.uniform(4, 30), random.uniform(4, 30)},
          110 + random.below(120), false);
  }
  for (const Region& box : boxes) paint(box, random.below(50), true);
  return scene;
}

Scene wide_ring_frame(Random& random) {
  const float height = random.uniform(20, 45), width = height * random.uniform(1.35F, 1.65F);
  return ring_scene(100, 70, {{random.uniform(0, 100 - width), random.uniform(0, 70 - height), width, height}}, random);
}

DetectorData ring_data(int count, Random& random) {
  DetectorData data;
  for (int i = 0; i < count; ++i) {
    const Scene frame = wide_ring_frame(random);
    data.add_object(object_scene(frame.view(), frame.boxes[0]));
    data.add_frame(frame_scene(frame.view(), frame.boxes));
  }
  return data;
}

TEST_CASE("a detector learns a wide object from boxes, and draws them tight", "[detector]") {
  Random random(1);
  const DetectorData data = ring_data(30, random);
  std::vector<int> passes;
  const Detector detector = train_detector(data, {.size = 20, .maps = {8, 8}, .passes = 1, .windows = 8000}, {},
                                           [&](const PassResult& result) {
                                             passes.push_back(result.pass);
                                             CHECK((result.new_negatives > 0) == (result.pass > 0));
                                           })
                                .finish();
  CHECK(passes == std::vector{0, 1});
  CHECK(detector.window().width > detector.window().height);

  MissRateCurve curve;
  DetectorWorkspace workspace;
  float overlap = 0;
  for (int i = 0; i < 20; ++i) {
    const Scene frame = wide_ring_frame(random);
    const std::vector<Detection> found = detector.detect(frame.view(), {}, workspace);
    curve.add_frame(found, frame.boxes);
    if (!found.empty()) overlap += intersection_over_union(found[0].box, frame.boxes[0]) / 20;
  }
  CHECK(curve.at_false_positives(0.2).miss_rate <= 0.1);
  CHECK(overlap > 0.75F);
}

TEST_CASE("the seed decides the detector, and the order of jobs does not", "[detector]") {
  Random random(2);
  const DetectorData data = ring_data(3, random);
  Host backwards{.threads = 3};
  backwards.parallel_for = [](std::size_t count, const Host::Job& job) {
    while (count > 0) job(--count);
  };
  const auto file = [&](std::uint64_t seed, const Host& host) {
    return train_detector(data, {.seed = seed, .size = 16, .maps = {4, 4}, .passes = 1, .windows = 200}, host)
        .finish()
        .save();
  };
  const std::vector<std::uint8_t> first = file(1, {});
  CHECK(first == file(1, backwards));
  CHECK(first != file(2, {}));
}

TEST_CASE("the window takes in no more around an object than the crops show", "[detector]") {
  Random random(3);
  const Scene crop = ring_scene(96, 160, {}, random);
  const WindowShape roomy = choose_window(std::vector{object_scene(crop.view(), {28, 32, 40, 96})}, 39, 24);
  CHECK((roomy.width == 40 && roomy.height == 76));
  const WindowShape tight = choose_window(std::vector{object_scene(crop.view(), whole(crop.view()))}, 39, 24);
  CHECK((tight.width <= tight.object_width && tight.height <= tight.object_height));
}

TEST_CASE("training refuses what it cannot learn from", "[detector]") {
  Random random(4);
  const Scene picture = ring_scene(60, 60, {}, random);
  CHECK_THROWS_AS(object_scene(picture.view(), {10, 10, 2, 20}), Error);
  CHECK_THROWS_AS(object_scene(picture.view(), {50, 50, 40, 40}), Error);
  CHECK_THROWS_AS(train_detector({}, {}).finish(), Error);
  CHECK_THROWS_AS(train_detector(ring_data(1, random), {.maps = {6, 8}}).finish(), Error);
}

}  // namespace
}  // namespace midfea
