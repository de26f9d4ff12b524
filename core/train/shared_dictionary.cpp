#include "core/train/shared_dictionary.hpp"

#include "core/format/model_file.hpp"

namespace midfea {

std::vector<format::StreamSpec> shared_streams() {
  static constexpr std::uint8_t file[] = {
#include "core/train/dictionary_bytes.inc"
  };
  return decode_model(file).streams;
}

}  // namespace midfea
