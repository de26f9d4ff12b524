#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

// Which files of a folder or an archive are samples, and of what. Every interface reads data by these rules. Hosts give
// paths as tidy_paths() spells them, with their accents composed, and those of a manifest composed too.
namespace midfea::layout {

inline constexpr const char* manifest_name = "midfea.json";
inline constexpr const char* teachable_manifest_name = "manifest.json";

enum class Purpose { training, testing, features };  // the last needs no labels

struct Request {
  std::string name;       // of the folder or the archive, for messages
  std::string own_class;  // for pictures with no folder above them
  Purpose purpose = Purpose::training;
  std::vector<std::string> known_classes;  // a model's, to tell a class's folder from one that wraps the classes
};

// What a host has parsed from the file that find_manifest() names.
struct Manifest {
  struct Class {
    std::string name;
    std::string folder;
  };
  struct Sample {
    std::string path;
    std::optional<double> burst;
    std::optional<double> value;
  };

  std::vector<Class> classes;
  std::vector<Sample> samples;
  std::string teachable_type;
};

struct Layout {
  struct Sample {
    std::size_t file = 0;  // its place among the paths
    std::string label;     // empty if it has a value
    std::optional<double> burst;
    std::optional<double> value;
  };
  struct Skipped {
    enum class Cause { other_kind, other_part, missing, misplaced };
    std::string path;
    Cause cause = Cause::misplaced;
    std::string reason;  // a whole sentence
  };

  std::vector<std::string> classes;  // in order, with the empty ones; none if the samples have values
  std::vector<Sample> samples;       // in order, which decides a model to the last bit
  std::vector<Skipped> skipped;      // all else but litter and hidden files
  std::string part;                  // such as "train/" or "*/test/", if the data is split
};

// The project's midfea.json or Teachable Machine's manifest.json, if one of them governs these files.
std::optional<std::size_t> find_manifest(std::span<const std::string> paths, const Request& request);

// Throws BAD_DATA for files that are no data set.
Layout read_layout(std::span<const std::string> paths, const Request& request, const Manifest& manifest);

}  // namespace midfea::layout
