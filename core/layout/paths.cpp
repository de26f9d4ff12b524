#include "core/layout/paths.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/layout/teachable_machine.hpp"

namespace midfea::layout {
namespace {

bool is_digit(char character) { return character >= '0' && character <= '9'; }
bool is_ascii(char character) { return static_cast<unsigned char>(character) < 128; }

// Removes the digits at the front, and gives them without their leading zeros.
std::string_view take_number(std::string_view& text) {
  std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
  return digits;
}

template <typename Test>
bool any_part(std::string_view path, Test test) {
  for (std::size_t start = 0; start < path.size();) {
    const std::string_view part = path.substr(start, path.find('/', start) - start);
    if (test(part)) return true;
    start += part.size() + 1;
  }
  return false;
}

// Old Windows tools separate folders by backslashes. One that stands before a real separator is part of a name.
std::string with_forward_slashes(const WrittenPath& written) {
  std::string path = written.text;
  if (teachable_class(path)) return path;
  for (std::size_t at = path.rfind('/') + 1; at < path.size(); ++at) {
    const bool may_end_a_character = written.guessed && at > 0 && !is_ascii(path[at - 1]);
    if (path[at] == '\\' && !may_end_a_character) path[at] = '/';
  }
  return path;
}

}  // namespace

std::vector<std::string> tidy_paths(std::span<const WrittenPath> written) {
  std::vector<std::string> paths;
  for (const WrittenPath& each : written) paths.push_back(with_forward_slashes(each));
  const bool rooted = std::ranges::all_of(paths, [](const std::string& path) { return path.starts_with('/'); });
  for (std::string& path : paths) {
    std::size_t start = rooted ? 1 : 0;
    while (path.compare(start, 2, "./") == 0) start += 2;
    path.erase(0, start);
  }
  return paths;
}

bool natural_less(std::string_view a, std::string_view b) {
  const bool plainly_less = a < b;
  while (!a.empty() && !b.empty()) {
    if (is_digit(a[0]) && is_digit(b[0])) {
      const std::string_view x = take_number(a);
      const std::string_view y = take_number(b);
      if (x != y) return x.size() != y.size() ? x.size() < y.size() : x < y;
    } else if (a[0] != b[0]) {
      return a.substr(0, 1) < b.substr(0, 1);
    } else {
      a.remove_prefix(1);
      b.remove_prefix(1);
    }
  }
  return a.empty() && b.empty() ? plainly_less : a.empty();
}

bool has_picture_extension(std::string_view path) {
  static constexpr auto extensions =
      std::to_array<std::string_view>({".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".gif", ".tif", ".tiff",
                                       ".bmp", ".heic", ".heif", ".avif", ".jxl", ".pbm", ".pgm", ".ppm", ".pnm"});
  const std::size_t dot = path.rfind('.');
  return dot != std::string_view::npos && std::ranges::count(extensions, lower_case(path.substr(dot))) > 0;
}

bool is_litter(std::string_view path) {
  static constexpr auto names =
      std::to_array<std::string_view>({"__MACOSX", "Thumbs.db", "desktop.ini", "@eaDir", "$RECYCLE.BIN", "__pycache__",
                                       ".ipynb_checkpoints", ".git", ".thumbnails", ".Trashes"});
  return any_part(path,
                  [](std::string_view part) { return part.starts_with("._") || std::ranges::count(names, part) > 0; });
}

bool is_hidden(std::string_view path) {
  return any_part(path, [](std::string_view part) {
    return part.empty() || (part[0] == '.' && (part.size() == 1 || !is_digit(part[1])));
  });
}

bool is_visible_picture(std::string_view path) {
  return has_picture_extension(path) && !is_litter(path) && !is_hidden(path);
}

Part part_of(std::string_view folder) {
  using enum Part;
  static constexpr std::pair<std::string_view, Part> words[] = {
      {"test", test},        {"testing", test},          {"testset", test},     {"val", validation},
      {"valid", validation}, {"validation", validation}, {"dev", validation},   {"eval", validation},
      {"train", training},   {"training", training},     {"trainset", training}};
  const std::string name = lower_case(folder);
  const auto is_letter = [](char character) { return !is_ascii(character) || (character >= 'a' && character <= 'z'); };
  for (auto start = name.begin(); start != name.end();) {
    const auto end = std::find_if_not(start, name.end(), is_letter);
    for (const auto& [word, part] : words) {
      if (word == std::string_view(start, end)) return part;
    }
    start = std::find_if(end, name.end(), is_letter);
  }
  return none;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& character : lower) {
    if (character >= 'A' && character <= 'Z') character += 'a' - 'A';
  }
  return lower;
}

}  // namespace midfea::layout
