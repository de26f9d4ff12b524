#include "cli/system/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>

#include "cli/system/glib_text.hpp"
#include "core/layout/paths.hpp"

namespace midfea::cli {
namespace {

std::string spell(const char* format, int precision, double number) {
  std::array<char, 400> text{};
  std::snprintf(text.data(), text.size(), format, precision, number);
  return text.data();
}

}  // namespace

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 128; });
}

bool is_utf8(std::string_view text) { return text.empty() || g_utf8_validate_len(text.data(), text.size(), nullptr); }

std::string composed(std::string_view text) {
  if (is_ascii(text) || !is_utf8(text)) return std::string(text);
  return take_text(g_utf8_normalize(text.data(), static_cast<gssize>(text.size()), G_NORMALIZE_NFC));
}

std::string folded(std::string_view text) {
  if (is_ascii(text)) return layout::lower_case(text);
  if (!is_utf8(text)) return std::string(text);
  const std::string lower = take_text(g_utf8_casefold(text.data(), static_cast<gssize>(text.size())));
  return take_text(g_utf8_normalize(lower.c_str(), -1, G_NORMALIZE_NFKC));
}

std::string_view trimmed(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : {" ", "\t", "\r", "\n", "\u00a0", "\u200b", "\u3000", "\ufeff"}) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

std::string printable(std::string_view text) {
  if (text.empty()) return {};
  const std::string valid = take_text(g_utf8_make_valid(text.data(), static_cast<gssize>(text.size())));
  std::string result;
  for (const char* at = valid.c_str(); *at != '\0'; at = g_utf8_next_char(at)) {
    const gunichar character = g_utf8_get_char(at);
    if (g_unichar_iscntrl(character)) {
      result += take_text(g_strdup_printf("\\x%02x", character));
    } else {
      result.append(at, g_utf8_next_char(at));
    }
  }
  return result;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  for (std::size_t at = 0; at < text.size(); at += g_utf8_skip[static_cast<unsigned char>(text[at])]) {
    const gunichar character = g_utf8_get_char(&text[at]);
    if (!g_unichar_iszerowidth(character)) width += g_unichar_iswide(character) ? 2 : 1;
  }
  return width;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 200;
  return '"' + std::string(text.substr(0, longest)) + (text.size() > longest ? "...\"" : "\"");
}

std::string listed(const std::vector<std::string>& names) {
  const std::size_t shown = std::min<std::size_t>(names.size(), 8);
  std::string text;
  for (std::size_t i = 0; i < shown; ++i) text += (i > 0 ? ", " : "") + in_quotes(names[i]);
  return shown < names.size() ? text + " and " + std::to_string(names.size() - shown) + " more" : text;
}

std::string counted(std::size_t count, const std::string& noun) {
  const char* plural = noun.ends_with('s') ? "es" : "s";
  return std::to_string(count) + " " + noun + (count == 1 ? "" : plural);
}

std::string with_decimals(double number, int decimals) { return spell("%.*f", decimals, number); }

std::string with_digits(double number, int significant_digits) { return spell("%.*g", significant_digits, number); }

std::string within_range(double number, double range, int significant_digits) {
  const auto place = [](double value) { return value == 0 ? 0 : std::floor(std::log10(std::abs(value))); };
  const double shared = std::max(0.0, place(number) - place(range));
  return with_digits(number,
                     static_cast<int>(std::min(17.0, std::max(significant_digits + shared, place(number) + 1))));
}

std::string exactly(double number) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

std::string percent(double fraction) { return with_decimals(100 * fraction, 1) + "%"; }

std::string byte_size(std::size_t bytes) { return take_text(g_format_size(bytes)); }

}  // namespace midfea::cli
