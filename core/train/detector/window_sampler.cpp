#include "core/train/detector/window_sampler.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "core/model/detector/detection.hpp"

namespace midfea {
namespace {

constexpr int surround = WindowShape::surround;

template <typename T>
const T& any_of(const std::vector<T>& items, Random& random) {
  return items[random.below(items.size())];
}

bool chance(float probability, Random& random) { return random.uniform() < probability; }

// Evenly spread in the logarithm.
float factor(float low, float high, Random& random) { return low * std::pow(high / low, random.uniform()); }

// The scene, or now and then the scene as if a camera's frame ended at `box`: at one side, or above and below.
Region visible_part(const Scene& scene, const Region& box, Random& random) {
  const Region all = whole(scene.view());
  const float gap = random.uniform(-0.03F, 0.06F) * std::sqrt(area(box));
  const Region near{box.x - gap, box.y - gap, box.width + 2 * gap, box.height + 2 * gap};
  const Region cuts[] = {{near.x, 0, all.width, all.height},
                         {0, 0, near.x + near.width, all.height},
                         {0, near.y, all.width, all.height},
                         {0, 0, all.width, near.y + near.height},
                         {0, near.y, all.width, near.height}};
  const Region part = intersection(all, cuts[random.below(std::size(cuts))]);
  return chance(0.15F, random) && part.width >= 2 && part.height >= 2 ? part : all;
}

// Slides each row sideways by `slope` times its distance from the middle one, which passes for a small tilt.
void lean(float slope, Image& grey) {
  std::vector<int> row(grey.width);
  const int middle = grey.height / 2;
  for (int y = 0; y < grey.height; ++y) {
    std::uint32_t* pixels = &grey.pixels[y * grey.width];
    std::transform(pixels, pixels + grey.width, row.begin(), [](std::uint32_t pixel) { return pixel & 255; });
    const auto shift = static_cast<int>(std::lrint(256 * slope * (y - middle)));
    const auto at = [&](int x) { return row[std::clamp(x + (shift >> 8), 0, grey.width - 1)]; };
    for (int x = 0; x < grey.width; ++x) {
      pixels[x] = 0x010101 * (at(x) + (((at(x + 1) - at(x)) * (shift & 255) + 128) >> 8));
    }
  }
}

void soften(Random& random, TrainingWindow& window) {
  const int width = window.picture.width, height = window.picture.height;
  const float scale = random.uniform(0.6F, 0.95F);
  const auto resize = [&](const Image& from, int new_width, int new_height, Image& to) {
    window.resampler.resample(from.view(), whole(from.view()), new_width, new_height, to);
  };
  resize(window.picture, static_cast<int>(width * scale), static_cast<int>(height * scale), window.other);
  resize(window.other, width, height, window.picture);
}

}  // namespace

WindowSampler::WindowSampler(const DetectorData& data, const WindowShape& window, const format::ConvContrast& contrast,
                             bool mirror)
    : data_(data), window_(window), contrast_(contrast), mirror_(mirror) {}

void WindowSampler::add_hard(const std::vector<WindowPlacement>& backgrounds,
                             const std::vector<WindowPlacement>& parts) {
  hard_backgrounds_.insert(hard_backgrounds_.end(), backgrounds.begin(), backgrounds.end());
  hard_parts_.insert(hard_parts_.end(), parts.begin(), parts.end());
}

WindowPlacement WindowSampler::place(Kind kind, Random& random) const {
  if (kind == Kind::object) return on_object(any_of(data_.objects(), random));
  const bool of_object = kind == Kind::mis_scaled || kind == Kind::hard_part;
  const std::vector<WindowPlacement>& hard = of_object ? hard_parts_ : hard_backgrounds_;
  if (kind == Kind::mis_scaled || kind == Kind::background || hard.empty()) {
    return of_object ? mis_scaled(random) : background(random);
  }
  WindowPlacement placement = any_of(hard, random);
  placement.expected = jittered(placement.expected, 0.6F, random);
  return placement;
}

WindowPlacement WindowSampler::on_object(const Scene& scene) const {
  const Region& box = scene.boxes.front();
  const float pixel = std::sqrt(area(box) / (window_.object_width * window_.object_height));
  return {&scene,
          box_around(centre_x(box), centre_y(box), window_.object_width * pixel, window_.object_height * pixel)};
}

// Mostly a part of an object, such as a pair of legs; sometimes an object that is far too small for the window.
WindowPlacement WindowSampler::mis_scaled(Random& random) const {
  WindowPlacement placement = on_object(any_of(data_.objects(), random));
  const Region box = placement.expected;
  const float scale = chance(0.7F, random) ? factor(0.35F, 0.62F, random) : factor(1.6F, 2.1F, random);
  const float play = std::abs(1 - scale) * 0.6F;
  const float x = centre_x(box) + random.uniform(-play, play) * box.width;
  const float y = centre_y(box) + random.uniform(-play, play) * box.height;
  placement.expected = box_around(x, y, box.width * scale, box.height * scale);
  return placement;
}

WindowPlacement WindowSampler::background(Random& random) const {
  for (int attempt = 0; attempt < 20; ++attempt) {
    const Scene& scene = any_of(data_.frames(), random);
    const float largest = std::min(scene.width / window_.object_width, scene.height / window_.object_height);
    const float pixel = factor(std::min(largest, 1.F), std::min(largest, 4.F), random);
    const float width = window_.object_width * pixel, height = window_.object_height * pixel;
    const Region box{random.uniform(0, scene.width - width), random.uniform(0, scene.height - height), width, height};
    if (scene.is_background(box)) return {&scene, box};
  }
  return mis_scaled(random);
}

// At full strength it spans the gaps between neighbouring windows and levels, and a little more.
Region WindowSampler::jittered(const Region& box, float strength, Random& random) const {
  const auto spread = [&](float most) { return strength * most * (random.uniform() - random.uniform()); };
  const float pixel = box.height / window_.object_height;
  const float x = centre_x(box) + spread(3.5F) * pixel;
  const float y = centre_y(box) + spread(3.5F) * pixel;
  const float scale = std::exp(spread(0.18F));
  const float stretch = std::exp(spread(0.2F));
  return box_around(x, y, box.width * scale * stretch, box.height * scale);
}

void WindowSampler::render(const WindowPlacement& placement, const Region& visible, bool mirror, Resampler& resampler,
                           Image& result) const {
  const int left = static_cast<int>(visible.x), top = static_cast<int>(visible.y);
  ImageView view = placement.scene->view();
  view.planes[0].data += top * view.planes[0].stride + left;
  view.width = static_cast<int>(visible.width);
  view.height = static_cast<int>(visible.height);
  const Region& box = placement.expected;
  const int width = window_.width + 2 * surround, height = window_.height + 2 * surround;
  const Region region = box_around(centre_x(box) - left, centre_y(box) - top, box.width * width / window_.object_width,
                                   box.height * height / window_.object_height);
  resampler.resample(view, region, width, height, result, mirror);
  if (placement.upside_down) std::ranges::reverse(result.pixels);
}

// From `picture` to `grey`.
void WindowSampler::vary(Random& random, TrainingWindow& result) const {
  const int width = result.picture.width, height = result.picture.height;
  convnet::Tensor& grey = result.grey;
  grey.reshape({1, height, width});
  const auto level = [](std::uint32_t pixel) { return static_cast<int>(pixel & 255) * (1.F / 255); };
  const float bend = random.uniform(-0.7F, 0.7F);
  const float gain = factor(0.5F, 1.5F, random);
  std::ranges::transform(result.picture.pixels, grey.values.begin(), [=](std::uint32_t pixel) {
    const float value = level(pixel);
    return gain * (value + bend * value * (1 - value));
  });
  if (!chance(0.4F, random)) return;

  // Clutter from a background: faintly over everything, or hiding one part.
  const WindowPlacement clutter = background(random);
  render(clutter, whole(clutter.scene->view()), false, result.resampler, result.other);
  const bool hides = chance(0.5F, random);
  const float share = hides ? 1 : random.uniform(0.1F, 0.35F);
  const int columns = hides ? static_cast<int>(width * random.uniform(0.2F, 0.5F)) : width;
  const int rows = hides ? static_cast<int>(height * random.uniform(0.15F, 0.4F)) : height;
  const int left = static_cast<int>(random.below(width - columns + 1));
  const int top = static_cast<int>(random.below(height - rows + 1));
  for (int y = top; y < top + rows; ++y) {
    float* row = grey.row(0, y);
    const std::uint32_t* pixels = &result.other.pixels[y * width];
    for (int x = left; x < left + columns; ++x) row[x] += share * (gain * level(pixels[x]) - row[x]);
  }
}

void WindowSampler::draw(Kind kind, Random& random, TrainingWindow& result) const {
  const bool mirror = mirror_ && chance(0.5F, random);
  WindowPlacement placement = place(kind, random);
  const Region visible = visible_part(*placement.scene, placement.expected, random);
  result.object.reset();
  if (kind == Kind::object) {
    placement.expected = jittered(placement.expected, 1, random);
    BoxCorrection correction = correction_between(placement.expected, placement.scene->boxes.front());
    if (mirror) correction[0] = -correction[0];
    result.object = correction;
  }
  render(placement, visible, mirror, result.resampler, result.picture);
  // Parts are enlarged, and so soft. Were nothing else, the network would reject only parts that are out of focus.
  if (kind != Kind::mis_scaled && kind != Kind::hard_part && chance(0.2F, random)) soften(random, result);
  if (chance(0.5F, random)) lean(random.uniform(-0.12F, 0.12F), result.picture);
  vary(random, result);

  convnet::normalise_contrast(contrast_, result.grey, result.contrast);
  result.input.reshape({1, window_.height, window_.width});
  for (int y = 0; y < window_.height; ++y) {
    std::copy_n(result.grey.row(0, y + surround) + surround, window_.width, result.input.row(0, y));
  }
}

}  // namespace midfea
