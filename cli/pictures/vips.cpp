#include "cli/pictures/vips.hpp"

#include <stdexcept>

namespace midfea::cli {

void start_vips() {
  [[maybe_unused]] static const bool started = [] {
    g_log_set_handler("VIPS", G_LOG_LEVEL_WARNING, [](const char*, GLogLevelFlags, const char*, void*) {}, nullptr);
    if (VIPS_INIT("midfea") != 0) throw std::runtime_error(vips_error_buffer());
    vips_concurrency_set(1);
    vips_cache_set_max(0);
    // All threads share one buffer of messages, so none of them could be tied to its picture.
    vips_error_freeze();
    return true;
  }();
}

}  // namespace midfea::cli
