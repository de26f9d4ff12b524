#pragma once

#include <vips/vips.h>

#include <memory>

namespace midfea::cli {

struct Unreference {
  void operator()(void* object) const { g_object_unref(object); }
};
using VipsPicture = std::unique_ptr<VipsImage, Unreference>;

// Starts libvips on first use: quiet, and with no cache or threads of its own, since pictures are handled in parallel.
void start_vips();

}  // namespace midfea::cli
