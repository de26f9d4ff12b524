#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace midfea::cli {

// A finite number with this decimal mark. Its thousands may be set off by the other mark, spaces or apostrophes.
std::optional<double> parse_number(std::string_view text, char decimal_mark);

struct BadNumber {
  std::size_t index;
  const char* reason;
};

// A column of a table, whose cells together decide between a decimal point and a decimal comma. Throws BadNumber.
std::vector<double> parse_numbers(const std::vector<std::string>& cells, char separator);

}  // namespace midfea::cli
