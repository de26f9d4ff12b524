#include "cli/pictures/decode.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <string_view>

#include "cli/pictures/vips.hpp"
#include "core/base/error.hpp"

namespace midfea::cli {
namespace {

// Up to this size every pixel is decoded, so that the answer is the one that the package gives for the same frame.
constexpr std::int64_t camera_frame_pixels = 2'500'000;

struct Damaged {};

template <typename Operation, typename... Arguments>
void apply(VipsPicture& image, Operation operation, Arguments... arguments) {
  VipsImage* result = nullptr;
  if (operation(image.get(), &result, arguments..., nullptr) != 0) throw Damaged();
  image.reset(result);
}

// Pulls the rows on this thread. libvips's own sinks hand every picture to a pool, which costs more than a small one.
Picture read_pixels(const VipsPicture& image) {
  constexpr int strip_rows = 16;
  Picture picture{.width = image->Xsize, .height = image->Ysize, .channels = image->Bands};
  const std::size_t row_bytes = static_cast<std::size_t>(picture.width) * picture.channels;
  picture.pixels.reserve(row_bytes * picture.height);
  const std::unique_ptr<VipsRegion, Unreference> region(vips_region_new(image.get()));
  for (int top = 0; top < picture.height; top += strip_rows) {
    const VipsRect strip{0, top, picture.width, std::min(strip_rows, picture.height - top)};
    if (!region || vips_region_prepare(region.get(), &strip) != 0) throw Damaged();
    for (int y = top; y < top + strip.height; ++y) {
      const std::uint8_t* row = VIPS_REGION_ADDR(region.get(), 0, y);
      picture.pixels.insert(picture.pixels.end(), row, row + row_bytes);
    }
  }
  return picture;
}

VipsPicture borrow(const Picture& picture) {
  return VipsPicture(vips_image_new_from_memory(picture.pixels.data(), picture.pixels.size(), picture.width,
                                                picture.height, picture.channels, VIPS_FORMAT_UCHAR));
}

void convert_profile(VipsPicture& image) { apply(image, vips_icc_transform, "srgb", "embedded", TRUE); }

// Most embedded profiles are sRGB under some name, and converting costs more than decoding. A few colours tell.
bool changes_colours(std::string_view profile) {
  thread_local std::string last_profile;
  thread_local bool last_answer = false;
  if (profile == last_profile) return last_answer;
  const Picture colours{4, 1, 3, 1, {200, 60, 60, 60, 200, 60, 60, 60, 200, 64, 64, 64}};
  VipsPicture image = borrow(colours);
  image->Type = VIPS_INTERPRETATION_sRGB;
  vips_image_set_blob_copy(image.get(), VIPS_META_ICC_NAME, profile.data(), profile.size());
  convert_profile(image);
  const auto close = [](int a, int b) { return std::abs(a - b) <= 1; };
  last_answer = !std::ranges::equal(read_pixels(image).pixels, colours.pixels, close);
  last_profile = profile;
  return last_answer;
}

void convert_to_srgb(VipsPicture& image) {
  const VipsInterpretation space = vips_image_guess_interpretation(image.get());
  const bool plain_grey = image->Bands == 1 && image->BandFmt == VIPS_FORMAT_UCHAR;
  if (!plain_grey && space != VIPS_INTERPRETATION_sRGB) apply(image, vips_colourspace, VIPS_INTERPRETATION_sRGB);
  if (image->BandFmt != VIPS_FORMAT_UCHAR) apply(image, vips_cast_uchar);
  if (image->Bands > 4) apply(image, vips_extract_band, 0, "n", 4);
  if (image->Bands == 2) throw Damaged();

  const void* profile = nullptr;
  std::size_t size = 0;
  if ((space == VIPS_INTERPRETATION_sRGB || space == VIPS_INTERPRETATION_RGB16) &&
      vips_image_get_typeof(image.get(), VIPS_META_ICC_NAME) != 0 &&
      vips_image_get_blob(image.get(), VIPS_META_ICC_NAME, &profile, &size) == 0 &&
      changes_colours({static_cast<const char*>(profile), size})) {
    convert_profile(image);
  }
}

void shrink_by(VipsPicture& image, int factor) {
  // The colour under a transparent pixel means nothing, so it must not enter an average.
  if (image->Bands == 4) {
    VipsArrayDouble* white = vips_array_double_newv(1, 255.0);
    const std::unique_ptr<VipsArea, decltype(&vips_area_unref)> owner(VIPS_AREA(white), vips_area_unref);
    apply(image, vips_flatten, "background", white);
  }
  apply(image, vips_shrink, static_cast<double>(factor), static_cast<double>(factor));
}

template <typename... Options>
VipsPicture open(const char* loader, std::span<const std::uint8_t> file, Options... options) {
  VipsBlob* blob = vips_blob_new(nullptr, file.data(), file.size());
  VipsImage* image = nullptr;
  const int failed = vips_call(loader, blob, &image, "access", VIPS_ACCESS_SEQUENTIAL, "fail_on", VIPS_FAIL_ON_ERROR,
                               options..., nullptr);
  vips_area_unref(VIPS_AREA(blob));
  if (failed != 0) throw Damaged();
  return VipsPicture(image);
}

// Only loaders of plain pictures. libvips would also run a PDF, SVG or PostScript file that is named like a photo.
std::string find_loader(std::span<const std::uint8_t> file) {
  start_vips();
  if (as_text(file).starts_with("BM")) {
    load_vips_module("magick");
    return "magickload_buffer";
  }
  for (const std::string format : {"jpeg", "png", "webp", "gif", "tiff", "ppm", "heif", "jxl"}) {
    if (format == "heif" || format == "jxl") load_vips_module(format);
    std::string loader = format + "load_buffer";
    if (!file.empty() && vips_foreign_is_a_buffer(loader.c_str(), file.data(), file.size())) return loader;
  }
  return {};
}

Picture decode(const char* loader, std::span<const std::uint8_t> file, int needed_side) {
  VipsPicture image = open(loader, file);
  check_image_size(image->Xsize, image->Ysize);
  const int orientation = vips_image_get_orientation(image.get());

  const bool large = needed_side > 0 && std::int64_t{image->Xsize} * image->Ysize > camera_frame_pixels;
  const int room = large ? std::max(1, std::min(image->Xsize, image->Ysize) / needed_side) : 1;
  const bool jpeg = std::string_view(loader) == "jpegload_buffer";
  const int while_loading = jpeg ? std::min(8, static_cast<int>(std::bit_floor<unsigned>(room))) : 1;
  const int afterwards = room / while_loading;
  if (while_loading > 1) image = open(loader, file, "shrink", while_loading);
  convert_to_srgb(image);
  if (afterwards > 1) shrink_by(image, afterwards);

  Picture picture = read_pixels(image);
  if (orientation != 1) {
    image = borrow(picture);
    vips_image_set_int(image.get(), VIPS_META_ORIENTATION, orientation);
    apply(image, vips_autorot);
    picture = read_pixels(image);
  }
  picture.shrink = while_loading * afterwards;
  return picture;
}

}  // namespace

Picture decode_picture(std::span<const std::uint8_t> file, const std::string& name, int needed_side) {
  try {
    if (const std::string loader = find_loader(file); !loader.empty()) return decode(loader.c_str(), file, needed_side);
  } catch (const Damaged&) {
    throw Error(ErrorCode::bad_image, name + " is damaged or cut short, and cannot be decoded.");
  } catch (const Error& error) {
    throw Error(error.code(), name + ": " + error.what());
  }
  const char* formats = " is not a JPEG, PNG, WebP, GIF, TIFF, BMP, HEIC, AVIF, JPEG XL or PNM picture.";
  throw Error(ErrorCode::bad_image, name + (file.empty() ? " is empty." : formats));
}

bool has_picture_extension(const fs::path& path) {
  static constexpr auto extensions =
      std::to_array<std::string_view>({".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".gif", ".tif", ".tiff",
                                       ".bmp", ".heic", ".heif", ".avif", ".jxl", ".pbm", ".pgm", ".ppm", ".pnm"});
  return std::ranges::find(extensions, extension_of(path)) != extensions.end();
}

}  // namespace midfea::cli
