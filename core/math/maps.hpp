#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace midfea {

constexpr int round_up(int value, int multiple) { return (value + multiple - 1) / multiple * multiple; }

struct Shape {
  int width = 0;
  int height = 0;
  int channels = 0;

  int groups() const { return (channels + 3) / 4; }
};

// Activations from 0 to 127, four channels to a 32-bit lane and a plane for each group of four. Kernels run across a
// row's positions, so work across channels needs no shuffles. Rows are padded to whole tiles of any target: the
// padding may be read and written, and means nothing. Neither do the channels that fill up the last group.
class Maps {
 public:
  static constexpr int row_multiple = 32;
  static constexpr int highest = 127;

  // Keeps its memory. `zero` is the activation that stands for 0: 64 for signed values.
  void resize(Shape shape, int zero = 0) {
    shape_ = shape;
    zero_ = zero;
    stride_ = round_up(shape.width, row_multiple);
    // The extra tile also keeps the planes from sharing cache sets.
    plane_ = stride_ * shape.height + row_multiple;
    const std::size_t needed = static_cast<std::size_t>(plane_) * shape.groups();
    if (lanes_.size() < needed) lanes_.resize(needed);
  }

  Shape shape() const { return shape_; }
  int width() const { return shape_.width; }
  int height() const { return shape_.height; }
  int channels() const { return shape_.channels; }
  int zero() const { return zero_; }
  // In lanes, from row to row and from group to group.
  int stride() const { return stride_; }
  int plane() const { return plane_; }

  std::int32_t* row(int group, int y) { return lanes_.data() + group * plane_ + y * stride_; }
  const std::int32_t* row(int group, int y) const { return lanes_.data() + group * plane_ + y * stride_; }
  std::uint8_t& at(int channel, int x, int y) {
    return reinterpret_cast<std::uint8_t*>(row(channel / 4, y) + x)[channel % 4];
  }
  std::uint8_t at(int channel, int x, int y) const {
    return reinterpret_cast<const std::uint8_t*>(row(channel / 4, y) + x)[channel % 4];
  }

 private:
  Shape shape_;
  int zero_ = 0;
  int stride_ = 0;
  int plane_ = 0;
  std::vector<std::int32_t> lanes_;
};

}  // namespace midfea
