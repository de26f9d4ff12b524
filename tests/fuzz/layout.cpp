#include "core/layout/layout.hpp"

#include <algorithm>
#include <set>
#include <sstream>

#include "core/layout/paths.hpp"
#include "core/layout/teachable_machine.hpp"
#include "tests/fuzz/target.hpp"

using namespace midfea::layout;

// A path on each line.
void fuzz(std::span<const std::uint8_t> input) {
  std::istringstream lines(std::string(input.begin(), input.end()));
  std::vector<WrittenPath> written;
  for (std::string line; std::getline(lines, line);) {
    written.push_back({samples_prefix(line).value_or(line), line.size() % 2 == 0});
  }
  const std::vector<std::string> paths = tidy_paths(written);
  const Layout found = read_layout(paths, {"data", "own", static_cast<Purpose>(input.size() % 3)}, {});

  std::set<std::size_t> used;
  for (const Layout::Sample& sample : found.samples) {
    require(sample.file < paths.size() && used.insert(sample.file).second, "a file is one sample at most");
    require(std::ranges::count(found.classes, sample.label) == 1, "every sample has one of the classes");
  }
  for (std::size_t file = 0; file < paths.size(); ++file) {
    const bool named = std::ranges::count(found.skipped, paths[file], &Layout::Skipped::path) > 0;
    require(!is_visible_picture(paths[file]) || used.contains(file) || named, "no picture is left out unnamed");
  }
}
