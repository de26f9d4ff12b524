#include "cli/data/path_finder.hpp"

#include <algorithm>

#include "cli/system/text.hpp"

namespace midfea::cli {

std::optional<fs::path> PathFinder::find(std::string written) {
  std::ranges::replace(written, '\\', '/');
  const std::optional<fs::path> found = find_from(folder_, written);
  return found ? found : find_from({}, written);
}

std::optional<fs::path> PathFinder::find_from(fs::path folder, const fs::path& written) {
  std::error_code error;
  if (fs::is_regular_file(folder / written, error)) return folder / written;
  for (const fs::path& part : written) {
    if (fs::exists(folder / part, error)) {
      folder /= part;
      continue;
    }
    const auto [listing, is_new] = listings_.try_emplace(folder);
    if (is_new) {
      for (const auto& child : fs::directory_iterator(folder.empty() ? "." : folder, error)) {
        const std::string name = child.path().filename();
        const auto [entry, is_first] = listing->second.emplace(folded(name), name);
        if (!is_first) entry->second.clear();
      }
    }
    const auto match = listing->second.find(folded(part.string()));
    if (match == listing->second.end() || match->second.empty()) return std::nullopt;
    folder /= match->second;
  }
  return fs::is_regular_file(folder, error) ? std::optional(folder) : std::nullopt;
}

}  // namespace midfea::cli
