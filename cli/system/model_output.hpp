#pragma once

#include <atomic>
#include <span>
#include <vector>

#include "cli/system/files.hpp"
#include "core/base/host.hpp"

namespace midfea::cli {

// Where a training run will leave its model, and meanwhile its checkpoint.
class ModelOutput {
 public:
  // Throws if the model could not be written, or would replace an input or a file of another kind.
  ModelOutput(fs::path path, const std::vector<fs::path>& inputs);

  // All threads, and a checkpoint in PATH.checkpoint. It refers to this object.
  Host host() const;
  // Writes the model and removes the checkpoint, if that is this run's own.
  void save(std::span<const std::uint8_t> model) const;

 private:
  fs::path path_;
  fs::path checkpoint_;
  mutable std::atomic<bool> wrote_checkpoint_ = false;
};

}  // namespace midfea::cli
