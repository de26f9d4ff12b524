#pragma once

#include <memory>

#include "core/base/host.hpp"
#include "core/base/task.hpp"
#include "core/model/model.hpp"
#include "core/train/recipe.hpp"
#include "core/train/report.hpp"
#include "core/train/request.hpp"
#include "core/train/sample.hpp"

namespace midfea {

class SampleSet;

struct Trained {
  Model model;
  Report report;
};

// Collects samples and trains models from them. Features and similarities are kept, so training again is quick.
class Trainer {
 public:
  explicit Trainer(const Recipe& recipe, const Host& host = {});
  Trainer(const Trainer&) = delete;
  Trainer& operator=(const Trainer&) = delete;
  ~Trainer();

  const Recipe& recipe() const;

  // These three are cheap, and end any task under way: drop it before calling them.
  SampleId add(Sample sample);
  void remove(SampleId id);
  void retarget(SampleId id, Target target);

  // The work that needs no labels: features, jittered copies and their similarities. train() does what is left of it,
  // so call this only to use idle time, and only with the shared dictionary: a learned one is fixed by its first use.
  // `in_full` includes what further samples are likely to make useless.
  Task<> prepare(bool in_full = false);
  Task<Trained> train(TrainingRequest request = {});

 private:
  std::unique_ptr<SampleSet> samples_;
};

}  // namespace midfea
