#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "cli/commands/options.hpp"
#include "cli/data/dataset.hpp"
#include "core/model/model.hpp"
#include "core/train/recipe.hpp"
#include "core/train/sample.hpp"

namespace midfea::cli {

// The data and the recipe that `train` and `crossval` were given, checked and ready for a trainer.
class Lesson {
 public:
  struct Extras {
    std::string group_column;
    std::string embedding_id;  // the matrix's file name, if empty
  };

  Lesson(const LearningOptions& options, const Extras& extras);

  const Dataset& data() const { return data_; }
  const Recipe& recipe() const { return recipe_; }
  // It refers to this object, and decodes its picture when asked.
  Sample sample(std::size_t index);

  // A model of these samples, made to read deep pictures as they were read.
  Model with_levels(const Model& model) const;

  // Makes a burst of each chain of near-identical pictures that have none, unless that would leave nothing of their
  // class to train on.
  void infer_bursts();

  // Names an item that cannot be read, the first time only.
  void skip(const Item& item, const std::string& problem);
  std::size_t skipped() const { return skipped_; }

 private:
  struct Slot {
    std::optional<std::int64_t> burst;
    std::optional<Image> framed;
    bool unreadable = false;
  };

  std::optional<Image> load_picture(std::size_t index);

  Recipe recipe_;
  Dataset data_;
  format::FramingSpec framing_;
  std::mutex mutex_;  // guards the rest
  std::vector<Slot> slots_;
  std::size_t cache_bytes_ = std::size_t{1} << 28;  // room left for framed pictures, which may be asked for again
  std::size_t skipped_ = 0;
};

}  // namespace midfea::cli
