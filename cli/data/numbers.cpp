#include "cli/data/numbers.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace midfea::cli {
namespace {

bool take(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  if (found) text.remove_prefix(prefix.size());
  return found;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

bool take_thousands_mark(std::string_view& text, char decimal_mark) {
  const auto marks = {decimal_mark == '.' ? "," : ".", " ", "'", "\u00a0", "\u202f", "\u2019"};
  return std::ranges::any_of(marks, [&](const char* mark) { return take(text, mark); });
}

}  // namespace

std::optional<double> parse_number(std::string_view text, char decimal_mark) {
  const bool negative = take(text, "-") || take(text, "\u2212");
  if (!negative) take(text, "+");
  std::string plain(take_digits(text));
  if (!plain.empty() && plain.size() <= 3 && plain[0] != '0') {
    while (take_thousands_mark(text, decimal_mark)) {
      const std::string_view group = take_digits(text);
      if (group.size() != 3) return std::nullopt;
      plain += group;
    }
  }
  if (take(text, std::string_view(&decimal_mark, 1))) plain.append(".").append(take_digits(text));
  if (!text.empty() && text[0] != 'e' && text[0] != 'E') return std::nullopt;
  plain += text;
  double number = 0;
  const auto [end, error] = std::from_chars(plain.data(), plain.data() + plain.size(), number);
  if (error != std::errc() || end != plain.data() + plain.size() || !std::isfinite(number)) return std::nullopt;
  return negative ? -number : number;
}

std::vector<double> parse_numbers(const std::vector<std::string>& cells, char separator) {
  std::vector<double> with_point;
  std::vector<double> with_comma;
  bool point_fits = true;
  bool comma_fits = true;
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const std::optional<double> point = parse_number(cells[index], '.');
    const std::optional<double> comma = parse_number(cells[index], ',');
    if (!point && !comma) throw BadNumber{index, "is not a number. Write digits only, with no unit."};
    point_fits = point_fits && point;
    comma_fits = comma_fits && comma;
    if (!point_fits && !comma_fits) {
      throw BadNumber{index, "has another decimal mark than the rows above it. Use points or commas throughout."};
    }
    with_point.push_back(point.value_or(0));
    with_comma.push_back(comma.value_or(0));
  }
  if (!point_fits || !comma_fits) return point_fits ? with_point : with_comma;

  // Only a number such as 1.234 or 1,234 reads both ways. A spreadsheet writes semicolons because its decimal mark is
  // the comma, and otherwise its mark is the point; a number that goes against that is not guessed at.
  const char usual_mark = separator == ';' ? ',' : '.';
  for (std::size_t index = 0; index < cells.size(); ++index) {
    if (with_point[index] != with_comma[index] && cells[index].find(usual_mark) == std::string::npos) {
      throw BadNumber{index, "may hold a decimal mark or a thousands mark. Drop the mark, or add a decimal place."};
    }
  }
  return usual_mark == '.' ? with_point : with_comma;
}

}  // namespace midfea::cli
