#include "core/train/settings.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <optional>

#include "core/base/error.hpp"

namespace midfea {
namespace {

std::string spell(double number) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.7g", number);
  return text.data();
}

std::string spell_range(double low, double high) { return spell(low) + " to " + spell(high); }

template <typename T>
std::optional<T> parse_number(std::string_view view, T low, T high) {
  const std::string text(view);
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  const double rounded = std::is_integral_v<T> ? std::floor(number) : static_cast<float>(number);
  if (text.empty() || *end != '\0' || !(rounded >= low && rounded <= high)) return std::nullopt;
  if (std::is_integral_v<T> && rounded != number) return std::nullopt;
  return static_cast<T>(rounded);
}

template <typename T>
Settings::Entry number_entry(const std::string& key, T& value, T low, T high, const std::string& help) {
  return {key, help, spell_range(low, high), spell(value), [&value, low, high](std::string_view text) {
            const auto parsed = parse_number(text, low, high);
            value = parsed.value_or(value);
            return parsed.has_value();
          }};
}

}  // namespace

void Settings::number(const std::string& key, int& value, int low, int high, const std::string& help) {
  entries_.push_back(number_entry(key, value, low, high, help));
}

void Settings::number(const std::string& key, float& value, float low, float high, const std::string& help) {
  entries_.push_back(number_entry(key, value, low, high, help));
}

void Settings::numbers(const std::string& key, std::vector<int>& values, int low, int high, const std::string& help) {
  std::string current;
  for (const int value : values) current += (current.empty() ? "" : ",") + spell(value);
  const auto parse = [&values, low, high](std::string_view text) {
    std::vector<int> parsed;
    for (std::size_t start = 0; start <= text.size();) {
      const std::size_t end = std::min(text.find(',', start), text.size());
      const auto value = parse_number(text.substr(start, end - start), low, high);
      if (!value) return false;
      parsed.push_back(*value);
      start = end + 1;
    }
    values = parsed;
    return true;
  };
  entries_.push_back({key, help, "a list with commas, each " + spell_range(low, high), current, parse});
}

void Settings::add_choice(const std::string& key, int current, const std::function<void(int)>& choose,
                          const std::vector<std::string>& names, const std::string& help) {
  std::string allowed;
  for (const auto& name : names) allowed += (allowed.empty() ? "" : ", ") + name;
  entries_.push_back({key, help, allowed, names[current], [choose, names](std::string_view text) {
                        const auto found = std::ranges::find(names, text);
                        if (found != names.end()) choose(static_cast<int>(found - names.begin()));
                        return found != names.end();
                      }});
}

void Settings::set(std::string_view key, std::string_view value) const {
  const auto entry = std::ranges::find(entries_, key, &Entry::key);
  if (entry == entries_.end()) {
    std::string keys;
    for (const auto& known : entries_) keys += (keys.empty() ? "" : ", ") + known.key;
    throw Error(ErrorCode::bad_setting, "There is no setting \"" + std::string(key) + "\" here. Use one of: " + keys);
  }
  if (!entry->parse(value)) {
    throw Error(ErrorCode::bad_setting,
                "The setting " + entry->key + " cannot be \"" + std::string(value) + "\". Use " + entry->allowed + ".");
  }
}

}  // namespace midfea
