#pragma once

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <functional>
#include <string>

#include "core/base/error.hpp"
#include "core/math/maps.hpp"
#include "core/math/random.hpp"
#include "core/train/trainer.hpp"

namespace midfea::testing {

inline std::uint32_t rgb(int red, int green, int blue) {
  const auto level = [](int value) { return static_cast<std::uint32_t>(std::clamp(value, 0, 255)); };
  return level(red) | level(green) << 8 | level(blue) << 16 | 0xff000000;
}

inline Image paint(int width, int height, const std::function<std::uint32_t(int, int)>& colour) {
  Image image;
  image.resize(width, height);
  for (int i = 0; i < width * height; ++i) image.pixels[i] = colour(i % width, i / width);
  return image;
}

inline Image noise_picture(int width, int height, Random& random) {
  return paint(width, height, [&](int, int) { return static_cast<std::uint32_t>(random.next()) | 0xff000000; });
}

inline Maps random_maps(Shape shape, Random& random, int zero = 0) {
  Maps maps;
  maps.resize(shape, zero);
  for (int c = 0; c < shape.groups() * 4; ++c) {
    for (int i = 0; i < shape.width * shape.height; ++i)
      maps.at(c, i % shape.width, i / shape.width) = random.below(128);
  }
  return maps;
}

inline std::vector<std::int8_t> random_weights(std::size_t count, int largest, Random& random) {
  std::vector<std::int8_t> weights(count);
  for (auto& weight : weights)
    weight = static_cast<std::int8_t>(static_cast<int>(random.below(2 * largest + 1)) - largest);
  return weights;
}

// A dark disc (0), square (1) or cross (2) on a noisy wall, all of one colour. `x` is its centre as a share of the
// width.
inline Image figure(int kind, Random& random, float x = 0.5F, float radius = 24) {
  const float centre_x = 128 * x + random.uniform(-8, 8), centre_y = 64 + random.uniform(-8, 8);
  const auto wall = static_cast<int>(random.uniform(150, 220));
  return paint(128, 128, [&](int px, int py) {
    const float u = std::abs(static_cast<float>(px) - centre_x) / radius,
                v = std::abs(static_cast<float>(py) - centre_y) / radius;
    const bool in_square = std::max(u, v) < 1;
    const bool inside = kind == 0 ? u * u + v * v < 1 : kind == 1 ? in_square : in_square && std::min(u, v) < 0.3F;
    const int grey = (inside ? 60 : wall) + static_cast<int>(random.below(9));
    return rgb(grey + 10, grey, grey - 10);
  });
}

inline Sample sample_of(Target target, Image picture, std::optional<std::int64_t> burst = {}) {
  return {std::move(target), [picture = std::move(picture)] { return picture; }, {}, burst};
}

inline Recipe recipe_with(const char* name, std::initializer_list<std::pair<const char*, const char*>> values) {
  Recipe recipe = Recipe::named(name);
  const Settings settings = recipe.settings();
  for (const auto& [key, value] : values) settings.set(key, value);
  return recipe;
}

inline Recipe quick_recipe() { return recipe_with("compact", {{"dictionary", "shared"}, {"jitter", "2"}}); }

inline void add_figures(Trainer& trainer, int each, std::uint64_t seed = 1) {
  Random random(seed);
  for (int i = 0; i < 3 * each; ++i) trainer.add(sample_of(std::string(1, 'a' + i % 3), figure(i % 3, random)));
}

// The share of fresh figures that the model names rightly.
inline double figure_accuracy(const Model& model) {
  Random random(99);
  Workspace workspace;
  int right = 0;
  for (int i = 0; i < 30; ++i) right += model.predict({figure(i % 3, random).view()}, workspace).label == i % 3 ? 1 : 0;
  return right / 30.0;
}

// "CODE: message" of the Error that the action throws.
inline std::string refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return std::string(name_of(error.code())) + ": " + error.what();
  }
  return "no error";
}

inline bool mentions(const std::string& text, const char* part) { return text.find(part) != std::string::npos; }

}  // namespace midfea::testing
