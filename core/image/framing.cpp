#include "core/image/framing.hpp"

#include <algorithm>

namespace midfea {

Region seen_region(const format::FramingSpec& framing, int width, int height) {
  const auto whole_width = static_cast<float>(width), whole_height = static_cast<float>(height);
  if (framing.fit == format::Fit::stretch) return {0, 0, whole_width, whole_height};
  const double across = static_cast<double>(width) / framing.width, down = static_cast<double>(height) / framing.height;
  const double scale = framing.fit == format::Fit::cover ? std::min(across, down) : std::max(across, down);
  const auto seen_width = static_cast<float>(scale * framing.width);
  const auto seen_height = static_cast<float>(scale * framing.height);
  return {(whole_width - seen_width) / 2, (whole_height - seen_height) / 2, seen_width, seen_height};
}

void frame_image(const ImageView& source, const format::FramingSpec& framing, Resampler& resampler, Image& framed) {
  check_image_size(source.width, source.height);
  const Region region = seen_region(framing, source.width, source.height);
  resampler.resample(source, region, framing.width, framing.height, framed, framing.mirror);
}

}  // namespace midfea
