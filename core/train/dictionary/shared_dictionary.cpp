#include "core/train/dictionary/shared_dictionary.hpp"

#include "core/format/model_file.hpp"

namespace midfea {

std::vector<format::StreamSpec> shared_streams() {
  static constexpr std::uint8_t file[] = {
#embed "../../../models/dictionary.midfea"
  };
  return decode_model(file).streams;
}

format::StreamSpec network_stream() {
  static constexpr std::uint8_t file[] = {
#embed "../../../models/network.midfea"
  };
  return std::move(decode_model(file).streams.front());
}

}  // namespace midfea
