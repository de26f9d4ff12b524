#pragma once

#include <array>
#include <charconv>
#include <nlohmann/json.hpp>
#include <string>

namespace midfea::cli {

using Json = nlohmann::ordered_json;

// The double with the float's shortest digits, so that 0.9F is not written as 0.8999999761581421.
inline double json_number(float value) {
  std::array<char, 32> text{};
  double number = 0;
  std::from_chars(text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr, number);
  return number;
}

// A file's name need not be UTF-8, but JSON must be.
inline std::string json_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace midfea::cli
