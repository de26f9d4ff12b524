#include "core/base/error.hpp"

namespace midfea {

const char* name_of(ErrorCode code) {
  switch (code) {
    case ErrorCode::bad_image:
      return "BAD_IMAGE";
    case ErrorCode::bad_model:
      return "BAD_MODEL";
    case ErrorCode::newer_model:
      return "NEWER_MODEL";
    case ErrorCode::bad_data:
      return "BAD_DATA";
    case ErrorCode::bad_setting:
      return "BAD_SETTING";
    case ErrorCode::bad_embedding:
      return "BAD_EMBEDDING";
    case ErrorCode::too_large:
      break;
  }
  return "TOO_LARGE";
}

void check_model(bool valid, const char* part) {
  if (valid) return;
  throw Error(ErrorCode::bad_model, std::string("The model is damaged: its ") + part + " is invalid. Train it again.");
}

}  // namespace midfea
