#include "cli/pictures/plain_formats.hpp"

#include <libexif/exif-data.h>
#include <png.h>
#include <turbojpeg.h>

#include <algorithm>
#include <memory>

#include "core/base/limits.hpp"

namespace midfea::cli {
namespace {

bool allocate(Picture& picture, int width, int height, int channels, std::int64_t most_pixels) {
  if (std::min(width, height) < 1 || std::max(width, height) > limits::side) return false;
  if (std::int64_t{width} * height > most_pixels) return false;
  picture = {width, height, channels, 1, Bytes(static_cast<std::size_t>(width) * height * channels)};
  return true;
}

bool is_turned(std::span<const std::uint8_t> jpeg) {
  const std::size_t start = as_text(jpeg).find(std::string_view("Exif\0\0", 6));
  if (start == std::string_view::npos) return false;
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> exif(
      exif_data_new_from_data(&jpeg[start], jpeg.size() - start), exif_data_unref);
  const ExifEntry* entry = exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  return entry != nullptr &&
         (entry->size != 2 || exif_get_short(entry->data, exif_data_get_byte_order(exif.get())) != 1);
}

// TurboJPEG fails on a warning too, such as for a file that is cut short, and on CMYK and more than 8 bits.
bool read_jpeg(std::span<const std::uint8_t> file, std::int64_t most_pixels, PlainPicture& plain) {
  const std::unique_ptr<void, decltype(&tj3Destroy)> owner(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
  tjhandle jpeg = owner.get();
  if (jpeg == nullptr || tj3DecompressHeader(jpeg, file.data(), file.size()) != 0) return false;
  const bool grey = tj3Get(jpeg, TJPARAM_COLORSPACE) == TJCS_GRAY;
  if (!allocate(plain.picture, tj3Get(jpeg, TJPARAM_JPEGWIDTH), tj3Get(jpeg, TJPARAM_JPEGHEIGHT), grey ? 1 : 3,
                most_pixels) ||
      is_turned(file)) {
    return false;
  }
  unsigned char* profile = nullptr;
  std::size_t size = 0;
  if (tj3GetICCProfile(jpeg, &profile, &size) == 0) plain.profile.assign(profile, profile + size);
  tj3Free(profile);
  return tj3Decompress8(jpeg, file.data(), file.size(), plain.picture.pixels.data(), 0, grey ? TJPF_GRAY : TJPF_RGB) ==
         0;
}

// libpng leaves this function by longjmp, so nothing in it may need destroying.
bool read_png_rows(png_structp png, png_infop info, std::int64_t most_pixels, PlainPicture& plain) {
  if (setjmp(png_jmpbuf(png)) != 0) return false;
  png_read_info(png, info);
  if (png_get_bit_depth(png, info) > 8 || png_get_valid(png, info, PNG_INFO_eXIf) != 0) return false;
  png_charp name = nullptr;
  png_bytep profile = nullptr;
  png_uint_32 size = 0;
  if (png_get_iCCP(png, info, &name, nullptr, &profile, &size) != 0) plain.profile.assign(profile, profile + size);

  png_set_expand(png);
  const int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);
  const int channels = png_get_channels(png, info);
  Picture& picture = plain.picture;
  if (channels == 2 ||
      !allocate(picture, png_get_image_width(png, info), png_get_image_height(png, info), channels, most_pixels)) {
    return false;
  }
  for (int row = 0; row < passes * picture.height; ++row) {
    png_read_row(png, &picture.pixels[row % picture.height * png_get_rowbytes(png, info)], nullptr);
  }
  return true;
}

bool read_png(std::span<const std::uint8_t> file, std::int64_t most_pixels, PlainPicture& plain) {
  png_structp png = png_create_read_struct(
      PNG_LIBPNG_VER_STRING, nullptr, [](png_structp self, const char*) { png_longjmp(self, 1); },
      [](png_structp, const char*) {});
  png_infop info = png_create_info_struct(png);
  png_set_read_fn(png, &file, [](png_structp self, png_bytep bytes, std::size_t count) {
    auto& rest = *static_cast<std::span<const std::uint8_t>*>(png_get_io_ptr(self));
    if (count > rest.size()) png_error(self, "cut short");
    std::ranges::copy(rest.first(count), bytes);
    rest = rest.subspan(count);
  });
  const bool read = info != nullptr && read_png_rows(png, info, most_pixels, plain);
  png_destroy_read_struct(&png, &info, nullptr);
  return read;
}

}  // namespace

std::optional<PlainPicture> decode_plain(std::span<const std::uint8_t> file, std::int64_t most_pixels) {
  PlainPicture plain;
  const bool read =
      as_text(file).starts_with("\xff\xd8") ? read_jpeg(file, most_pixels, plain) : read_png(file, most_pixels, plain);
  return read ? std::optional(std::move(plain)) : std::nullopt;
}

}  // namespace midfea::cli
