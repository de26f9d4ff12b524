#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace midfea {

// In rgba and bgra the alpha is straight, and the picture is laid over white. rgbx and bgrx ignore their fourth byte.
enum class PixelFormat { grey, rgb, rgba, rgbx, bgra, bgrx, i420, nv12 };

// Pixels that the caller owns.
struct ImageView {
  struct Plane {
    const std::uint8_t* data = nullptr;
    std::size_t stride = 0;  // bytes from one row to the next
  };

  int width = 0;
  int height = 0;
  PixelFormat format = PixelFormat::rgba;
  std::array<Plane, 3> planes{};  // i420 uses three, nv12 two, the rest one
  bool bt709 = false;             // YUV only: otherwise BT.601
  bool full_range = false;        // YUV only: otherwise luma runs from 16 to 235

  // Rows of 1, 3 or 4 channels with no gaps. Throws if the sizes disagree or pass the limits.
  static ImageView packed(std::span<const std::uint8_t> bytes, int width, int height, int channels);
};

// Throws unless a picture of this size may be used. Hosts call it before they decode or copy one.
void check_image_size(std::int64_t width, std::int64_t height);

// An opaque picture: a word a pixel, with red in the lowest byte, then green and blue.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<std::uint32_t> pixels;

  void resize(int new_width, int new_height);
  ImageView view() const;
};

// A rectangle in pixels, measured from the picture's top left corner.
struct Region {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;
};

}  // namespace midfea
