#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// What a path says by itself. Paths are UTF-8 with forward slashes, and a folder's ends in one.
namespace midfea::layout {

struct WrittenPath {
  std::string text;
  bool guessed = false;  // its encoding is, so that what reads as a backslash may be half of a character
};

// One spelling for the paths of an archive, whichever system wrote it.
std::vector<std::string> tidy_paths(std::span<const WrittenPath> written);

// Puts "2.jpg" before "10.jpg", whatever the locale.
bool natural_less(std::string_view a, std::string_view b);

bool has_picture_extension(std::string_view path);
// What operating systems and tools leave behind.
bool is_litter(std::string_view path);
// Whether any part begins with a dot, other than a decimal point as in ".5mm". So is a path that leaves its archive.
bool is_hidden(std::string_view path);
bool is_visible_picture(std::string_view path);

// In the order in which a test prefers them.
enum class Part { test, validation, training, none };
// Knows "Train", "val", "test_set", "seg_train", "train2017" and their like.
Part part_of(std::string_view folder);

std::string lower_case(std::string_view text);

}  // namespace midfea::layout
