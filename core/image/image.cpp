#include "core/image/image.hpp"

#include <string>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"

namespace midfea {
namespace {

std::string describe(std::int64_t width, std::int64_t height) {
  return std::to_string(width) + "×" + std::to_string(height);
}

}  // namespace

void check_image_size(std::int64_t width, std::int64_t height) {
  if (width < 1 || height < 1) {
    throw Error(ErrorCode::bad_image, "The picture is " + describe(width, height) + ", so it has no pixels.");
  }
  if (width > limits::side || height > limits::side || width * height > std::int64_t{limits::pixels}) {
    throw Error(ErrorCode::too_large, "The picture is " + describe(width, height) + ". The limit is " +
                                          std::to_string(limits::pixels) + " pixels, and " +
                                          std::to_string(limits::side) + " on a side: shrink it first.");
  }
}

ImageView ImageView::packed(std::span<const std::uint8_t> bytes, int width, int height, int channels) {
  check_image_size(width, height);
  const std::size_t stride = static_cast<std::size_t>(width) * channels;
  if ((channels != 1 && channels != 3 && channels != 4) || bytes.size() != stride * height) {
    throw Error(ErrorCode::bad_image, "A " + describe(width, height) + " picture needs 1, 3 or 4 bytes a pixel, but " +
                                          std::to_string(bytes.size()) + " bytes were given.");
  }
  const auto format = channels == 1 ? PixelFormat::grey : channels == 3 ? PixelFormat::rgb : PixelFormat::rgba;
  return {width, height, format, {{{bytes.data(), stride}}}};
}

void Image::resize(int new_width, int new_height) {
  width = new_width;
  height = new_height;
  pixels.resize(static_cast<std::size_t>(width) * height);
}

ImageView Image::view() const {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(pixels.data());
  return {width, height, PixelFormat::rgbx, {{{bytes, static_cast<std::size_t>(width) * 4}}}};
}

}  // namespace midfea
