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
  const std::string version = std::to_string(vips_version(0)) + "." + std::to_string(vips_version(1));
  const std::string path = MIDFEA_VIPS_LIBDIR "/vips-modules-" + version + "/vips-" + name;
  g_module_open(path.c_str(), G_MODULE_BIND_LAZY);
}

}  // namespace midfea::cli
