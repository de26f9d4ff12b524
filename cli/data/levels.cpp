#include "cli/data/levels.hpp"

#include <algorithm>
#include <vector>

#include "cli/system/console.hpp"
#include "cli/system/text.hpp"
#include "cli/system/threads.hpp"
#include "core/base/error.hpp"

namespace midfea::cli {
namespace {

constexpr std::size_t pictures_to_glance_at = 15;
constexpr std::size_t pictures_to_measure = 2000;
constexpr float small_part = 0.25F;
// Later pictures may be a little darker or brighter than any so far.
constexpr float level_margin = 0.05F;

// The levels of evenly spread pictures. None, unless most of them are deep.
std::vector<Levels> survey_levels(const Dataset& data, std::size_t most) {
  const std::size_t count = std::min(most, data.items.size());
  std::vector<Levels> found;
  parallel_in_order("measuring", count, [&](std::size_t index) -> std::function<void()> {
    try {
      const SourceFile& file = data.items[index * data.items.size() / count].file;
      if (const auto used = used_levels(file.read(limits::picture_file_bytes)))
        return [&found, levels = *used] { found.push_back(levels); };
      return {};
    } catch (const Error&) {
      return {};  // Training names it.
    }
  });
  if (2 * found.size() <= count) found.clear();
  return found;
}

}  // namespace

std::optional<Levels> choose_levels(Dataset& data) {
  if (!data.has_pictures || survey_levels(data, pictures_to_glance_at).empty()) return std::nullopt;
  const std::vector<Levels> used = survey_levels(data, pictures_to_measure);
  if (used.empty()) return std::nullopt;
  // A few strays, such as a blank frame, must not cost all the others their detail.
  const auto nearly_all = [&](float Levels::* end, auto order) {
    std::vector<Levels> sorted = used;
    std::ranges::sort(sorted, order, end);
    return sorted[sorted.size() / 50].*end;
  };
  const float black = nearly_all(&Levels::black, std::less());
  const float white = nearly_all(&Levels::white, std::greater());
  const bool fills_range = white - black >= small_part && black > -small_part && white < 1 + small_part;
  if (fills_range || black >= white) return std::nullopt;

  const Levels levels{black - level_margin * (white - black), white + level_margin * (white - black)};
  note("The pictures are deep, and use the values from " + with_digits(black, 4) + " to " + with_digits(white, 4) +
       ", where their files' range is 0 to 1. The model takes those as black and white.");
  for (Item& item : data.items) item.file.levels = levels;
  return levels;
}

}  // namespace midfea::cli
