#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace midfea::cli {

bool is_ascii(std::string_view text);
bool is_utf8(std::string_view text);
// Unicode's composed form, in which an accent has one spelling. Bytes that are not UTF-8 come back unchanged.
std::string composed(std::string_view text);
// Equal for texts that differ only in letter case, in width, or in how their accents are composed.
std::string folded(std::string_view text);
// Without white space at either end, no-break spaces included.
std::string_view trimmed(std::string_view text);

// With control characters spelled out, so that a name can neither drive the terminal nor break a line.
std::string printable(std::string_view text);
// The terminal columns that UTF-8 text fills.
std::size_t display_width(std::string_view text);

std::string in_quotes(std::string_view text);
// The first few names in quotes, and how many more there are.
std::string listed(const std::vector<std::string>& names);
// Such as "1 picture" or "3 classes".
std::string counted(std::size_t count, const std::string& noun);
std::string with_decimals(double number, int decimals);
std::string with_digits(double number, int significant_digits);
// With so many digits beyond those that all numbers within `range` of it share, as dates and serial numbers do.
std::string within_range(double number, double range, int significant_digits);
// The shortest text that reads back as the same number.
std::string exactly(double number);
std::string percent(double fraction);
std::string byte_size(std::size_t bytes);

}  // namespace midfea::cli
