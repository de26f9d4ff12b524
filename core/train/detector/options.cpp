#include "core/train/detector/options.hpp"

namespace midfea {

Settings DetectorOptions::settings() {
  Settings settings;
  settings.choice("start", start, {"unsupervised", "random"}, "where the filters come from before supervised training");
  settings.number("size", size, 16, 96, "the side of a square with the area that the network gives an object");
  settings.numbers("maps", maps, 4, 128, "maps in each of two to four stages, in multiples of 4");
  settings.number("passes", passes, 0, 20, "bootstrapping passes");
  settings.number("windows", windows, 0, 10'000'000, "windows to learn from in each pass; 0 suits it to the data");
  settings.toggle("mirror", mirror, "whether an object's mirror image counts as one too");
  return settings;
}

}  // namespace midfea
