#include "cli/pictures/packed_tiff.hpp"

#include <tiffio.h>

#include <algorithm>
#include <cstdio>
#include <memory>

#include "cli/limits.hpp"
#include "cli/system/files.hpp"
#include "core/image/image.hpp"

namespace midfea::cli {
namespace {

using Tiff = std::unique_ptr<TIFF, decltype(&TIFFClose)>;

struct TiffInMemory {
  std::span<const std::uint8_t> file;
  toff_t place = 0;

  static tmsize_t read(thandle_t handle, void* into, tmsize_t wanted) {
    auto& [file, place] = *static_cast<TiffInMemory*>(handle);
    const std::span rest = file.subspan(std::min<toff_t>(place, file.size()));
    const tmsize_t count = std::min<tmsize_t>(wanted, std::ssize(rest));
    std::copy_n(rest.begin(), count, static_cast<std::uint8_t*>(into));
    place += count;
    return count;
  }

  static toff_t seek(thandle_t handle, toff_t offset, int whence) {
    auto& [file, place] = *static_cast<TiffInMemory*>(handle);
    return place = offset + (whence == SEEK_CUR ? place : whence == SEEK_END ? file.size() : 0);
  }

  Tiff open() {
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
    const TIFFErrorHandlerExtR quiet = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), quiet, nullptr);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), quiet, nullptr);
    const auto close = [](thandle_t) { return 0; };
    const auto size = [](thandle_t handle) -> toff_t { return static_cast<TiffInMemory*>(handle)->file.size(); };
    return {TIFFClientOpenExt("picture", "rm", this, read, read, seek, close, size, nullptr, nullptr, options.get()),
            TIFFClose};
  }
};

}  // namespace

bool is_whole_packed_tiff(std::span<const std::uint8_t> file) {
  TiffInMemory memory{file};
  const Tiff tiff = memory.open();
  if (!tiff) return false;
  std::uint32_t width = 0, height = 0;
  std::uint16_t bits = 0;
  TIFFGetField(tiff.get(), TIFFTAG_IMAGEWIDTH, &width);
  TIFFGetField(tiff.get(), TIFFTAG_IMAGELENGTH, &height);
  TIFFGetField(tiff.get(), TIFFTAG_BITSPERSAMPLE, &bits);
  if (bits <= 8 || bits >= 16) return false;
  check_image_size(width, height);

  const bool tiled = TIFFIsTiled(tiff.get()) != 0;
  const tmsize_t piece_bytes = (tiled ? TIFFTileSize : TIFFStripSize)(tiff.get());
  if (piece_bytes <= 0 || piece_bytes > limits::picture_file_bytes) return false;
  Bytes piece(piece_bytes);
  for (std::uint32_t i = 0; i < (tiled ? TIFFNumberOfTiles : TIFFNumberOfStrips)(tiff.get()); ++i) {
    if ((tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(tiff.get(), i, piece.data(), piece_bytes) < 0)
      return false;
  }
  return true;
}

}  // namespace midfea::cli
