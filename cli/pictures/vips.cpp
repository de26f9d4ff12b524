#include "cli/pictures/vips.hpp"

#include <gmodule.h>

#include <stdexcept>

namespace midfea::cli {

void start_vips() {
  [[maybe_unused]] static const bool started = [] {
    g_log_set_handler("VIPS", G_LOG_LEVEL_WARNING, [](const char*, GLogLevelFlags, const char*, void*) {}, nullptr);
    // A home without modules: loading them all would double the command's start-up time, and few pictures need one.
    g_setenv("VIPSHOME", "/dev/null", TRUE);
    if (VIPS_INIT("midfea") != 0) throw std::runtime_error(vips_error_buffer());
    vips_concurrency_set(1);
    vips_cache_set_max(0);
    // All threads share one buffer of messages, so none of them could be tied to its picture.
    vips_error_freeze();
    return true;
  }();
}

void load_vips_module(const std::string& name) {
  const char* prefix =
      MIDFEA_VIPS_LIBDIR "/vips-modules-" G_STRINGIFY(VIPS_MAJOR_VERSION) "." G_STRINGIFY(VIPS_MINOR_VERSION) "/vips-";
  g_module_open((prefix + name + "." G_MODULE_SUFFIX).c_str(), G_MODULE_BIND_LAZY);
}

}  // namespace midfea::cli
