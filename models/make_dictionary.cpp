// Usage: make_dictionary OUTPUT FOLDER...
// Learns the compact recipe's streams from the same number of pictures in each folder, and saves them without a head.
#include <cstdio>
#include <exception>

#include "cli/data/file_tree.hpp"
#include "cli/system/output_file.hpp"
#include "cli/system/threads.hpp"
#include "core/format/model_file.hpp"
#include "core/image/framing.hpp"
#include "core/train/dictionary/dictionary.hpp"

int main(int argc, char** argv) try {
  using namespace midfea;
  if (argc < 3) throw std::invalid_argument("Usage: make_dictionary OUTPUT FOLDER...");
  const Recipe recipe = Recipe::named("compact");
  const std::size_t each = dictionary_pictures / (argc - 2);
  LabelledPictures pictures;
  Resampler resampler;
  for (const char* folder : std::span(argv + 2, argc - 2)) {
    const auto files = cli::list_pictures(folder);
    for (std::size_t i = 0; i < each; ++i) {
      Image framed;
      frame_image(files[i * files.size() / each].picture(recipe.width).view(), recipe.framing(), resampler, framed);
      pictures.add(std::move(framed), folder);
    }
  }
  const Host host = cli::parallel_host();
  cli::write_file(argv[1], encode_model(learn_dictionary(recipe, pictures, host).finish()));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
