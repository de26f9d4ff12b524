#include "tests/fuzz/data_files.hpp"
#include "tests/fuzz/target.hpp"

using namespace midfea::cli;

void fuzz(std::span<const std::uint8_t> input) {
  put("fuzzed/data.zip", input);
  for (const Item& item : load_dataset({"fuzzed/data.zip"}, {}).items) {
    require(item.file.archive != nullptr, "an entry is never looked for outside its archive");
    item.file.read(std::size_t{1} << 20);
  }
}
