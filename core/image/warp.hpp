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

// Interpolates bilinearly into a picture of the same size. Edge pixels repeat into whatever is uncovered.
void warp_image(const Image& source, const Warp& warp, Image& result);

}  // namespace midfea
