#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/image/image.hpp"

namespace midfea {

// A grey picture, no larger than training needs, with the boxes of its objects.
struct Scene {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> pixels;
  std::vector<Region> boxes;
  float shrink = 1;  // the size of one of these pixels in the original picture

  ImageView view() const;
  // Whether a window that expects `box` is clearly not on any object.
  bool is_background(const Region& box) const;
};

// One object with some of its surroundings. Throws BAD_DATA if the box is tiny, or mostly outside the picture.
Scene object_scene(const ImageView& picture, const Region& box);

// A whole picture, in which `boxes` are the only objects.
Scene frame_scene(const ImageView& picture, std::span<const Region> boxes = {});

// What a detector learns from.
class DetectorData {
 public:
  // Both throw TOO_LARGE beyond the limits.
  void add_object(Scene scene);
  void add_frame(Scene scene);

  const std::vector<Scene>& objects() const { return objects_; }
  const std::vector<Scene>& frames() const { return frames_; }

 private:
  void count(const Scene& scene);

  std::vector<Scene> objects_;
  std::vector<Scene> frames_;
  std::uint64_t bytes_ = 0;
};

}  // namespace midfea
