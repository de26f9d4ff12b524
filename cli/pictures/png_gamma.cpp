#include "cli/pictures/png_gamma.hpp"

#include <array>
#include <cmath>
#include <optional>

namespace midfea::cli {
namespace {

constexpr double usual_gamma = 1 / 2.2;

// Nothing if there is none, or a colour profile overrules it.
std::optional<double> png_gamma(std::span<const std::uint8_t> file) {
  if (!as_text(file).starts_with("\x89PNG")) return std::nullopt;
  const auto word = [&](std::size_t at) {
    return std::uint32_t{file[at]} << 24 | file[at + 1] << 16 | file[at + 2] << 8 | file[at + 3];
  };
  std::optional<double> gamma;
  for (std::size_t at = 8; at + 12 <= file.size(); at += std::size_t{12} + word(at)) {
    const std::string_view type = as_text(file).substr(at + 4, 4);
    if (type == "IDAT") break;
    if (type == "sRGB" || type == "iCCP" || type == "cICP") return std::nullopt;
    if (type == "gAMA" && word(at + 8) > 0) gamma = word(at + 8) / 1e5;
  }
  return gamma;
}

}  // namespace

void apply_png_gamma(std::span<const std::uint8_t> file, Picture& picture) {
  const std::optional<double> gamma = png_gamma(file);
  if (!gamma || std::abs(*gamma - usual_gamma) < 0.01) return;
  std::array<std::uint8_t, 256> in_srgb{};
  for (int level = 0; level < 256; ++level) {
    const double light = std::pow(level / 255.0, 1 / *gamma);
    in_srgb[level] = std::lround(255 * (light < 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055));
  }
  for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
    if (picture.channels < 4 || i % 4 < 3) picture.pixels[i] = in_srgb[picture.pixels[i]];
  }
}

}  // namespace midfea::cli
