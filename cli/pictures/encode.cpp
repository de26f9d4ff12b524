#include "cli/pictures/encode.hpp"

#include "cli/pictures/vips.hpp"
#include "core/base/error.hpp"

namespace midfea::cli {

Bytes encode_picture(const Image& image, const std::string& extension) {
  start_vips();
  const VipsPicture padded(vips_image_new_from_memory(image.pixels.data(), image.pixels.size() * sizeof(std::uint32_t),
                                                      image.width, image.height, 4, VIPS_FORMAT_UCHAR));
  VipsImage* colours = nullptr;
  void* file = nullptr;
  std::size_t size = 0;
  const bool failed = !padded || vips_extract_band(padded.get(), &colours, 0, "n", 3, nullptr) != 0 ||
                      vips_image_write_to_buffer(VipsPicture(colours).get(), extension.c_str(), &file, &size, "keep",
                                                 VIPS_FOREIGN_KEEP_NONE, nullptr) != 0;
  const std::unique_ptr<std::uint8_t, decltype(&g_free)> owner(static_cast<std::uint8_t*>(file), g_free);
  if (failed) throw Error(ErrorCode::bad_image, "Cannot write a picture as " + extension + ". Use .png or .jpg.");
  return {owner.get(), owner.get() + size};
}

}  // namespace midfea::cli
