#include <cmath>

#include "cli/pictures/decode.hpp"
#include "tests/fuzz/target.hpp"

using namespace midfea::cli;

// The codecs are libvips's, which has fuzzers of its own. This is for what the command does with their results.
void fuzz(std::span<const std::uint8_t> input) {
  std::optional<Levels> levels = used_levels(input);
  if (levels)
    require(levels->black <= levels->white && std::isfinite(levels->white - levels->black), "levels are in order");
  if (levels && (levels->black == levels->white || input.size() % 2 == 0)) levels.reset();
  const Picture picture = decode_picture(input, "picture", 256, levels);
  require(picture.pixels.size() == static_cast<std::size_t>(picture.width) * picture.height * picture.channels &&
              picture.channels != 2,
          "a picture is 8-bit grey, RGB or RGBA");
}
