#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/commands/options.hpp"

namespace midfea::format {
struct ModelSpec;
}

namespace midfea::cli {

struct TrainDetectorOptions {
  std::filesystem::path objects;
  std::string object_size;  // WxH
  std::filesystem::path boxes;
  std::vector<std::filesystem::path> backgrounds;
  std::vector<std::string> settings;  // each key=value
  std::uint64_t seed = 0;
  std::filesystem::path output;
  std::filesystem::path passes;
};

struct DetectCommandOptions {
  std::filesystem::path model;
  std::vector<std::filesystem::path> pictures;
  std::optional<float> threshold;
  std::optional<float> min_height;
  bool json = false;
  std::filesystem::path draw;
};

void train_detector(const TrainDetectorOptions& options);
// The keys that `train-detector --set` takes, for its help.
std::string detector_settings_help();
void detect(const DetectCommandOptions& options);
void evaluate_detector(format::ModelSpec spec, const EvalOptions& options);

}  // namespace midfea::cli
