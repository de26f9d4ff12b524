#pragma once

#include <vips/vips.h>

#include <memory>
#include <string>

namespace midfea::cli {

struct Unreference {
  void operator()(void* object) const { g_object_unref(object); }
};
using VipsPicture = std::unique_ptr<VipsImage, Unreference>;

// Starts libvips on first use: quiet, and with no cache or threads of its own, since pictures are handled in parallel.
void start_vips();

// Adds a format, such as "heif", that libvips keeps in a module.
void load_vips_module(const std::string& name);

}  // namespace midfea::cli
