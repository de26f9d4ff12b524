#pragma once

#include "core/image/image.hpp"

namespace midfea {

// A movement of the picture about its centre.
struct Warp {
  float tilt = 0;  // the tangent of half the angle: 0.0875 turns by 10°, and 1 by 90°
  float zoom = 1;
  float stretch = 1;  // a further zoom across
  float shift_x = 0;  // as shares of the width and the height
  float shift_y = 0;
  bool mirror = false;
};

// Makes moved copies of one picture. Bilinear interpolation would blur them, and a classifier would learn that, so the
// picture is doubled once with a cubic kernel and each copy takes the nearest pixels of that.
class Warper {
 public:
  explicit Warper(const Image& source);

  // The result has the source's size. What the movement uncovers is the source's reflection.
  void warp(const Warp& warp, Image& result) const;

 private:
  int width_;
  int height_;
  Image doubled_;
};

}  // namespace midfea
