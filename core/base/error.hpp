#pragma once

#include <stdexcept>
#include <string>

namespace midfea {

enum class ErrorCode { bad_image, bad_model, newer_model, bad_data, bad_setting, bad_embedding, too_large };

// The stable name that hosts show to programs, such as "BAD_MODEL".
const char* name_of(ErrorCode code);

// Every refusal of the core. The message names the cause and, where there is one, the cure.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  ErrorCode code() const { return code_; }

 private:
  ErrorCode code_;
};

// For sizes and values read from a model file, none of which is trusted. `part` completes "its ... is invalid".
void check_model(bool valid, const char* part);

}  // namespace midfea
