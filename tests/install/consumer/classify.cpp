// classify MODEL PIXELS WIDTH HEIGHT: prints the label of a file of raw RGBA pixels.
#include <core/model/model.hpp>
#include <fstream>
#include <iostream>
#include <iterator>

static std::vector<std::uint8_t> read(const char* path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

int main(int argc, char** argv) try {
  if (argc != 5) return 2;
  const auto model = midfea::Model::load(read(argv[1]));
  const auto pixels = read(argv[2]);
  const auto image = midfea::ImageView::packed(pixels, std::stoi(argv[3]), std::stoi(argv[4]), 4);
  midfea::Workspace workspace;
  std::cout << model.labels()[model.predict({image}, workspace).label] << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
