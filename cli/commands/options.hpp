#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// What main.cpp reads from the command line, and the commands that take it. An empty string or path was not given.
namespace midfea::cli {

struct LearningOptions {
  std::vector<std::filesystem::path> data;
  std::string recipe;
  std::uint64_t seed = 0;
  std::vector<std::string> settings;  // each key=value
  std::string regress;
  std::filesystem::path embedding;
};

struct TrainOptions : LearningOptions {
  std::filesystem::path output;
  std::string embedding_id;
};

struct CrossvalOptions : LearningOptions {
  int folds = 0;
  int train_per_class = 0;
  int test_per_class = 0;
  std::string group;
  int repeats = 1;
  bool json = false;
};

struct ModelOptions {
  std::filesystem::path model;
  std::vector<std::filesystem::path> data;
  std::filesystem::path embedding;

  std::vector<std::filesystem::path> inputs() const;
};

struct PredictOptions : ModelOptions {
  bool json = false;
};

struct EvalOptions : ModelOptions {
  std::string regress;
  bool json = false;
  std::filesystem::path report;
  // For a detector.
  std::vector<std::filesystem::path> backgrounds;
  std::optional<float> min_height;
};

struct ExtractOptions : ModelOptions {
  bool short_vector = false;
  std::filesystem::path output;
};

struct InspectOptions : ModelOptions {
  std::filesystem::path image;
  std::filesystem::path output;
};

void train(const TrainOptions& options);
void crossval(const CrossvalOptions& options);
// Lists the recipes, or one recipe's settings.
void recipes(const std::string& name);
void predict(const PredictOptions& options);
void eval(const EvalOptions& options);
void extract(const ExtractOptions& options);
void inspect(const InspectOptions& options);

}  // namespace midfea::cli
