#include "cli/pictures/decode.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <string_view>

#include "cli/pictures/depth.hpp"
#include "cli/pictures/packed_tiff.hpp"
#include "cli/pictures/png_gamma.hpp"
#include "cli/pictures/vips.hpp"
#include "core/base/error.hpp"

namespace midfea::cli {
namespace {

// Up to this size every pixel is decoded, so that the answer is the one that the package gives for the same frame.
constexpr std::int64_t camera_frame_pixels = 2'500'000;

Picture read_pixels(const VipsPicture& image) {
  return {.width = image->Xsize, .height = image->Ysize, .channels = image->Bands, .pixels = pull_rows(image)};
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
  const Picture colours{4, 1, 3, 1, false, {200, 60, 60, 60, 200, 60, 60, 60, 200, 64, 64, 64}};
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

std::string magick_loader() {
  load_vips_module("magick");
  return "magickload_buffer";
}

// A picture's file, and how to load it.
struct Source {
  std::string loader;
  std::span<const std::uint8_t> file;
  VipsFailOn fail_on = VIPS_FAIL_ON_ERROR;

  template <typename... Options>
  VipsPicture try_open(Options... options) const {
    VipsBlob* blob = vips_blob_new(nullptr, file.data(), file.size());
    VipsImage* image = nullptr;
    const int failed = vips_call(loader.c_str(), blob, &image, "access", VIPS_ACCESS_SEQUENTIAL, "fail_on", fail_on,
                                 options..., nullptr);
    vips_area_unref(VIPS_AREA(blob));
    return VipsPicture(failed == 0 ? image : nullptr);
  }

  template <typename... Options>
  VipsPicture open(Options... options) {
    VipsPicture image = try_open(options...);
    if (!image && loader == "tiffload_buffer" && is_whole_packed_tiff(file)) {
      loader = magick_loader();
      image = try_open();
    }
    if (!image) throw Damaged();
    check_image_size(image->Xsize, image->Ysize);
    return image;
  }
};

// Only loaders of plain pictures. libvips would also run a PDF, SVG or PostScript file that is named like a photo.
std::string find_loader(std::span<const std::uint8_t> file) {
  start_vips();
  if (as_text(file).starts_with("BM")) return magick_loader();
  for (const std::string format : {"jpeg", "png", "webp", "gif", "tiff", "ppm", "heif", "jxl"}) {
    if (format == "heif" || format == "jxl") load_vips_module(format);
    std::string loader = format + "load_buffer";
    if (!file.empty() && vips_foreign_is_a_buffer(loader.c_str(), file.data(), file.size())) return loader;
  }
  return {};
}

Picture decode(Source source, int needed_side, std::optional<Levels> levels) {
  VipsPicture image = source.open();
  const bool deep = is_deep(image);
  if (!deep) levels.reset();
  if (deep && !levels && vips_band_format_isfloat(image->BandFmt) != 0) {
    levels = usual_float_levels(measure_levels(source.open()));
  }
  const int orientation = vips_image_get_orientation(image.get());

  const bool large = needed_side > 0 && std::int64_t{image->Xsize} * image->Ysize > camera_frame_pixels;
  const int room = large ? std::max(1, std::min(image->Xsize, image->Ysize) / needed_side) : 1;
  const bool jpeg = source.loader == "jpegload_buffer";
  const int while_loading = jpeg ? std::min(8, static_cast<int>(std::bit_floor<unsigned>(room))) : 1;
  const int afterwards = room / while_loading;
  if (while_loading > 1) image = source.open("shrink", while_loading);
  scale_levels(image, levels);
  convert_to_srgb(image);
  if (afterwards > 1) shrink_by(image, afterwards);

  Picture picture = read_pixels(image);
  if (orientation != 1) {
    image = borrow(picture);
    vips_image_set_int(image.get(), VIPS_META_ORIENTATION, orientation);
    apply(image, vips_autorot);
    picture = read_pixels(image);
  }
  if (!levels) apply_png_gamma(source.file, picture);
  picture.shrink = while_loading * afterwards;
  picture.deep = deep;
  return picture;
}

// Some cameras leave the end marker out. With it put back, a JPEG that is really cut short still draws a warning.
Picture decode_jpeg(const Source& source, int needed_side) {
  try {
    return decode(source, needed_side, {});
  } catch (const Damaged&) {
    Bytes ended(source.file.begin(), source.file.end());
    ended.insert(ended.end(), {0xff, 0xd9});
    return decode({source.loader, ended, VIPS_FAIL_ON_WARNING}, needed_side, {});
  }
}

}  // namespace

Picture decode_picture(std::span<const std::uint8_t> file, const std::string& name, int needed_side,
                       std::optional<Levels> levels) {
  try {
    const Source source{find_loader(file), file};
    if (source.loader == "jpegload_buffer") return decode_jpeg(source, needed_side);
    if (!source.loader.empty()) return decode(source, needed_side, levels);
  } catch (const Damaged&) {
    throw Error(ErrorCode::bad_image, name + " is damaged or cut short, and cannot be decoded.");
  } catch (const Error& error) {
    throw Error(error.code(), name + ": " + error.what());
  }
  const char* formats = " is not a JPEG, PNG, WebP, GIF, TIFF, BMP, HEIC, AVIF, JPEG XL or PNM picture.";
  throw Error(ErrorCode::bad_image, name + (file.empty() ? " is empty." : formats));
}

std::optional<Levels> used_levels(std::span<const std::uint8_t> file) {
  Source source{find_loader(file), file};
  if (source.loader.empty()) return std::nullopt;
  try {
    VipsPicture image = source.open();
    return is_deep(image) ? std::optional(measure_levels(std::move(image))) : std::nullopt;
  } catch (const Damaged&) {
    return std::nullopt;
  }
}

}  // namespace midfea::cli
