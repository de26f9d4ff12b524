#pragma once

#include <glib.h>

#include <memory>
#include <string>

namespace midfea::cli {

// Copies and frees a string that GLib allocated.
inline std::string take_text(char* text) { return std::unique_ptr<char, decltype(&g_free)>(text, g_free).get(); }

}  // namespace midfea::cli
