#pragma once

#include "core/image/image.hpp"

namespace midfea {

struct Detection {
  Region box;       // in the source's pixels
  float score = 0;  // from 0 to 1
};

inline float area(const Region& box) { return box.width * box.height; }
inline float centre_x(const Region& box) { return box.x + box.width / 2; }
inline float centre_y(const Region& box) { return box.y + box.height / 2; }
inline Region whole(const ImageView& picture) {
  return {0, 0, static_cast<float>(picture.width), static_cast<float>(picture.height)};
}
inline Region box_around(float x, float y, float width, float height) {
  return {x - width / 2, y - height / 2, width, height};
}

// Has no area if the boxes are apart.
Region intersection(const Region& a, const Region& b);
float intersection_over_union(const Region& a, const Region& b);
float intersection_over_smaller(const Region& a, const Region& b);

}  // namespace midfea
