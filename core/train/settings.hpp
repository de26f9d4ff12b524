#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace midfea {

// The parameters that `--set` reaches. Each is declared once, on the variable that holds it; parsing, range checks and
// help follow from that. The variables must outlive this object.
class Settings {
 public:
  struct Entry {
    std::string key;
    std::string help;
    std::string allowed;  // such as "1 to 9" or "on, off"
    std::string value;    // as it stood when declared
    std::function<bool(std::string_view)> parse;
  };

  void number(const std::string& key, int& value, int low, int high, const std::string& help);
  void number(const std::string& key, float& value, float low, float high, const std::string& help);
  // Whole numbers separated by commas.
  void numbers(const std::string& key, std::vector<int>& values, int low, int high, const std::string& help);
  void toggle(const std::string& key, bool& value, const std::string& help) { choice(key, value, {"off", "on"}, help); }
  // `names` follow the order of the enumerators.
  template <typename Enum>
  void choice(const std::string& key, Enum& value, const std::vector<std::string>& names, const std::string& help) {
    add_choice(key, static_cast<int>(value), [&value](int index) { value = static_cast<Enum>(index); }, names, help);
  }

  // Throws BAD_SETTING for an unknown key or a value out of range.
  void set(std::string_view key, std::string_view value) const;
  const std::vector<Entry>& entries() const { return entries_; }

 private:
  void add_choice(const std::string& key, int current, const std::function<void(int)>& choose,
                  const std::vector<std::string>& names, const std::string& help);

  std::vector<Entry> entries_;
};

}  // namespace midfea
