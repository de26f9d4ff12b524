#include <algorithm>

#include "tests/fuzz/data_files.hpp"
#include "tests/fuzz/target.hpp"

using namespace midfea::cli;

// Inside a zip, a checksum would stop nearly every change before it reached the parser.
void fuzz(std::span<const std::uint8_t> input) {
  const bool ours = as_text(input).find("format") != std::string_view::npos;
  const fs::path folder = ours ? "fuzzed/project" : "fuzzed/teachable";
  put(folder / (ours ? "midfea.json" : "manifest.json"), input);
  for (const char* picture : {"a/1.png", "b/1.png", "a-!-0.jpg"}) put(folder / picture, {});
  const Dataset data = load_dataset({folder}, {});
  for (const Item& item : data.items) {
    require(data.has_values ? item.value.has_value() : std::ranges::count(data.labels, item.label) == 1,
            "every sample has a value or one of the classes");
  }
}
