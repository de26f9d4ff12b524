#pragma once

#include <cstddef>

// Input beyond these is refused with TOO_LARGE before any work is done. docs/limits.md lists them for users.
namespace midfea::limits {

inline constexpr std::size_t pixels = std::size_t{1} << 28;
inline constexpr int side = 65535;
inline constexpr std::size_t classes = 1000;
inline constexpr std::size_t samples = 200'000;
inline constexpr std::size_t label_bytes = 1024;
inline constexpr std::size_t features = std::size_t{1} << 19;
inline constexpr std::size_t model_bytes = std::size_t{1} << 29;

}  // namespace midfea::limits
