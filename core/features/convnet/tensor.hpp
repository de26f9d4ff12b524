#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace midfea::convnet {

struct Shape {
  int maps = 0;
  int height = 0;
  int width = 0;

  std::size_t area() const { return static_cast<std::size_t>(height) * width; }
  std::size_t size() const { return maps * area(); }
  bool operator==(const Shape&) const = default;
};

// Real values, map by map and row by row, with no gaps.
struct Tensor : Shape {
  std::vector<float> values;

  Tensor() = default;
  explicit Tensor(Shape shape) { reset(shape); }

  // Keeps the memory, and leaves the values unspecified.
  void reshape(Shape shape) {
    static_cast<Shape&>(*this) = shape;
    values.resize(size());
  }
  void reset(Shape shape) {
    static_cast<Shape&>(*this) = shape;
    values.assign(size(), 0);
  }

  Shape shape() const { return *this; }
  float* row(int map, int y = 0) { return values.data() + map * area() + static_cast<std::size_t>(y) * width; }
  const float* row(int map, int y = 0) const { return const_cast<Tensor*>(this)->row(map, y); }
  std::span<float> map(int index) { return {row(index), area()}; }
  std::span<const float> map(int index) const { return {row(index), area()}; }
};

}  // namespace midfea::convnet
