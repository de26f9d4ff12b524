#include "cli/pictures/vips.hpp"

#include <gmodule.h>

#include <algorithm>
#include <stdexcept>

namespace midfea::cli {
namespace {

// libvips keeps many of the rows that it read, every few of them an object that is made and freed under locks which all
// threads share. Rows are read once and in order here, so a few such objects, used again and again, are enough.
void shorten_row_cache() {
  GOptionContext* context = g_option_context_new(nullptr);
  GOptionGroup* options = g_option_group_new("vips", "", "", nullptr, nullptr);
  vips_add_option_entries(options);
  g_option_context_set_main_group(context, options);
  gchar** words = g_strsplit("midfea --vips-tile-height=8 --vips-fatstrip-height=8", " ", -1);
  g_option_context_parse_strv(context, &words, nullptr);
  g_strfreev(words);
  g_option_context_free(context);
}

}  // namespace

Bytes pull_rows(const VipsPicture& image) {
  constexpr int strip_rows = 16;
  const std::size_t row_bytes = VIPS_IMAGE_SIZEOF_LINE(image);
  Bytes bytes;
  bytes.reserve(row_bytes * image->Ysize);
  const std::unique_ptr<VipsRegion, Unreference> region(vips_region_new(image.get()));
  for (int top = 0; top < image->Ysize; top += strip_rows) {
    const VipsRect strip{0, top, image->Xsize, std::min(strip_rows, image->Ysize - top)};
    if (!region || vips_region_prepare(region.get(), &strip) != 0) throw Damaged();
    for (int y = top; y < top + strip.height; ++y) {
      const std::uint8_t* row = VIPS_REGION_ADDR(region.get(), 0, y);
      bytes.insert(bytes.end(), row, row + row_bytes);
    }
  }
  return bytes;
}

void start_vips() {
  [[maybe_unused]] static const bool started = [] {
    g_log_set_handler("VIPS", G_LOG_LEVEL_WARNING, [](const char*, GLogLevelFlags, const char*, void*) {}, nullptr);
    // A home without modules: loading them all would double the command's start-up time, and few pictures need one.
    g_setenv("VIPSHOME", "/dev/null", TRUE);
    if (VIPS_INIT("midfea") != 0) throw std::runtime_error(vips_error_buffer());
    vips_concurrency_set(1);
    vips_cache_set_max(0);
    shorten_row_cache();
    // All threads share one buffer of messages, so none of them could be tied to its picture.
    vips_error_freeze();
    return true;
  }();
}

void load_vips_module(const std::string& name) {
  const std::string version = std::to_string(vips_version(0)) + "." + std::to_string(vips_version(1));
  const std::string path = MIDFEA_VIPS_LIBDIR "/vips-modules-" + version + "/vips-" + name;
  g_module_open(path.c_str(), G_MODULE_BIND_LAZY);
}

}  // namespace midfea::cli
