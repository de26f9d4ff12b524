#include "wasm/bindings/common.hpp"

#include <memory>
#include <new>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/error.hpp"
#include "core/image/framing.hpp"

namespace midfea::bindings {
namespace {

struct Failure {
  std::string code;
  std::string message;
};

std::optional<Failure> failure;

std::optional<Failure> take_failure() { return std::exchange(failure, std::nullopt); }

std::vector<std::uint8_t> staged_bytes;
ImageView staged;

// Bytes a pixel in the first plane, and the number of half-size planes that follow it.
std::pair<std::size_t, std::size_t> layout_of(PixelFormat format) {
  switch (format) {
    case PixelFormat::grey:
      return {1, 0};
    case PixelFormat::nv12:
      return {1, 1};
    case PixelFormat::i420:
      return {1, 2};
    case PixelFormat::rgb:
      return {3, 0};
    default:
      return {4, 0};
  }
}

// Makes room for a picture whose planes follow each other without gaps, as VideoFrame.copyTo() lays them out.
Bytes stage_picture(int width, int height, PixelFormat format, bool bt709, bool full_range) {
  check_image_size(width, height);
  const auto [pixel_bytes, chroma_planes] = layout_of(format);
  const std::size_t stride = width * pixel_bytes;
  const std::size_t chroma_stride = (width + 1) / 2 * (chroma_planes == 1 ? 2 : 1);
  const std::size_t chroma_size = chroma_stride * ((height + 1) / 2);
  const std::size_t size = stride * height + chroma_planes * chroma_size;
  if (size > staged_bytes.size()) {
    staged_bytes = std::vector<std::uint8_t>();  // so that the old and the new never need room at once
    staged_bytes.resize(size);
  }

  staged = {.width = width, .height = height, .format = format, .bt709 = bt709, .full_range = full_range};
  staged.planes[0] = {staged_bytes.data(), stride};
  for (std::size_t plane = 0; plane < chroma_planes; ++plane) {
    staged.planes[plane + 1] = {staged_bytes.data() + stride * height + plane * chroma_size, chroma_stride};
  }
  return view_of<Bytes>(std::span(staged_bytes).first(size));
}

// The staged picture, framed, as RGBA.
Bytes frame_picture(const format::FramingSpec& framing) {
  static Resampler resampler;
  static Image framed;
  frame_image(staged, framing, resampler, framed);
  for (std::uint32_t& pixel : framed.pixels) pixel |= 0xff000000;
  return copy_of<Bytes>(std::span(reinterpret_cast<std::uint8_t*>(framed.pixels.data()), framed.pixels.size() * 4));
}

EMSCRIPTEN_DECLARE_VAL_TYPE(FitName);

FitName fit_of(const format::FramingSpec& framing) { return FitName(emscripten::val(EnumNameFit(framing.fit))); }

void set_fit(format::FramingSpec& framing, const FitName& name) {
  for (const format::Fit fit : format::EnumValuesFit()) {
    if (name.as<std::string>() == EnumNameFit(fit)) framing.fit = fit;
  }
}

}  // namespace

const ImageView& staged_picture() { return staged; }

void record_failure() {
  try {
    throw;
  } catch (const Error& error) {
    failure = {name_of(error.code()), error.what()};
  } catch (const std::bad_alloc&) {
    failure = {"OUT_OF_MEMORY", "There is not enough memory. Use smaller pictures or fewer samples."};
  } catch (const std::exception& error) {
    failure = {"INTERNAL", error.what()};
  }
}

EMSCRIPTEN_BINDINGS(common) {
  using namespace emscripten;
  register_type<Bytes>("Uint8Array<ArrayBufferLike>");
  register_type<Floats>("Float32Array");
  register_type<Integers>("Int32Array");
  register_type<Strings>("string[]");
  register_type<FitName>("'cover' | 'contain' | 'stretch'");

  value_object<Failure>("Failure").field("code", &Failure::code).field("message", &Failure::message);
  register_optional<Failure>();
  function("takeFailure", &take_failure);

  enum_<PixelFormat>("PixelFormat")
      .value("grey", PixelFormat::grey)
      .value("RGB", PixelFormat::rgb)
      .value("RGBA", PixelFormat::rgba)
      .value("RGBX", PixelFormat::rgbx)
      .value("BGRA", PixelFormat::bgra)
      .value("BGRX", PixelFormat::bgrx)
      .value("I420", PixelFormat::i420)
      .value("NV12", PixelFormat::nv12);
  function("stagePicture", guarded<stage_picture>);

  value_object<Region>("Region")
      .field("x", &Region::x)
      .field("y", &Region::y)
      .field("width", &Region::width)
      .field("height", &Region::height);
  value_object<format::FramingSpec>("Framing")
      .field("width", &format::FramingSpec::width)
      .field("height", &format::FramingSpec::height)
      .field("fit", &fit_of, &set_fit)
      .field("mirror", &format::FramingSpec::mirror);
  function("seenRegion", guarded<seen_region>);
  function("framePicture", guarded<frame_picture>);
}

}  // namespace midfea::bindings
