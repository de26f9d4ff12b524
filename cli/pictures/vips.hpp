#pragma once

#include <vips/vips.h>

#include <memory>
#include <string>

#include "cli/system/files.hpp"

namespace midfea::cli {

struct Unreference {
  void operator()(void* object) const { g_object_unref(object); }
};
using VipsPicture = std::unique_ptr<VipsImage, Unreference>;

// Thrown when libvips fails on a picture.
struct Damaged {};

template <typename Operation, typename... Arguments>
void apply(VipsPicture& image, Operation operation, Arguments... arguments) {
  VipsImage* result = nullptr;
  if (operation(image.get(), &result, arguments..., nullptr) != 0) throw Damaged();
  image.reset(result);
}

// Pulls the rows on this thread. libvips's own sinks hand every picture to a pool, which costs more than a small one.
Bytes pull_rows(const VipsPicture& image);

// Starts libvips on first use: quiet, and with no cache or threads of its own, since pictures are handled in parallel.
void start_vips();

// Adds a format, such as "heif", that libvips keeps in a module.
void load_vips_module(const std::string& name);

}  // namespace midfea::cli
