#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/image/framing.hpp"
#include "core/train/trainer.hpp"
#include "wasm/bindings/common.hpp"

namespace midfea::bindings {
namespace {

using emscripten::val;

EMSCRIPTEN_DECLARE_VAL_TYPE(Callback);
EMSCRIPTEN_DECLARE_VAL_TYPE(NameOrNumber);
EMSCRIPTEN_DECLARE_VAL_TYPE(Mistakes);
EMSCRIPTEN_DECLARE_VAL_TYPE(Misses);
EMSCRIPTEN_DECLARE_VAL_TYPE(Figure);

// A trainer with the task that it has under way.
struct Training {
  explicit Training(const Recipe& recipe) : trainer(recipe) {}

  // For every call that ends the task.
  Trainer& interrupt() {
    preparation.reset();
    run.reset();
    return trainer;
  }

  Trainer trainer;
  std::optional<Task<>> preparation;
  std::optional<Task<Trained>> run;
};

Recipe shared_recipe(const std::string& name) {
  Recipe recipe = Recipe::named(name);
  recipe.settings().set("dictionary", "shared");
  return recipe;
}

format::FramingSpec framing(const std::string& recipe) { return shared_recipe(recipe).framing(); }

std::unique_ptr<Training> create(const std::string& name, bool mirror, const std::string& embedding_id,
                                 int embedding_size) {
  Recipe recipe = shared_recipe(name);
  recipe.settings().set("mirror", mirror ? "on" : "off");
  if (embedding_size > 0) recipe.use_embedding(embedding_id, embedding_size, false);
  return std::make_unique<Training>(recipe);
}

Target target_of(const NameOrNumber& target) {
  return target.isNumber() ? Target(target.as<double>()) : Target(target.as<std::string>());
}

// `stage` copies the sample's whole picture in, whenever the trainer needs it.
SampleId add(Training& training, const NameOrNumber& target, const Callback& stage, const Floats& embedding,
             const Figure& burst) {
  const auto load = [stage, spec = training.trainer.recipe().framing()] {
    static Resampler resampler;
    stage();
    Image framed;
    frame_image(staged_picture(), spec, resampler, framed);
    return std::optional(std::move(framed));
  };
  Sample sample{target_of(target), load, emscripten::convertJSArrayToNumberVector<float>(embedding)};
  if (burst.isNumber()) sample.burst = static_cast<std::int64_t>(burst.as<double>());
  return training.interrupt().add(std::move(sample));
}

void remove(Training& training, SampleId id) { training.interrupt().remove(id); }

void retarget(Training& training, SampleId id, const NameOrNumber& target) {
  training.interrupt().retarget(id, target_of(target));
}

// Does a piece of the work that needs no labels, and says whether more remains.
bool prepare(Training& training, bool in_full) {
  if (!training.preparation) training.preparation = training.interrupt().prepare(in_full);
  if (training.preparation->step()) return true;
  Task<> finished = std::move(*training.preparation);
  training.preparation.reset();
  finished.finish();
  return false;
}

void start(Training& training, const Strings& labels, const Figure& sensitivity) {
  TrainingRequest request{.labels = emscripten::vecFromJSArray<std::string>(labels)};
  if (sensitivity.isNumber()) request.sensitivity = sensitivity.as<float>();
  training.run = training.interrupt().train(std::move(request));
}

bool step(Training& training) { return training.run && training.run->step(); }
std::string phase(const Training& training) { return training.run ? training.run->progress().phase : ""; }
float fraction(const Training& training) { return training.run ? training.run->progress().fraction : 0; }

std::unique_ptr<Trained> finish(Training& training) {
  return training.run ? std::make_unique<Trained>(training.run->finish()) : nullptr;
}

Figure figure(std::optional<double> value) { return Figure(value ? val(*value) : val::null()); }

Figure headline(const Trained& trained, std::optional<double> value) {
  return figure(trained.report.tested_every_class() ? value : std::nullopt);
}

Bytes file(const Trained& trained) { return copy_of<Bytes>(trained.model.save()); }
int samples(const Trained& trained) { return trained.report.samples; }
int validated(const Trained& trained) { return trained.report.validated; }
Figure accuracy(const Trained& trained) { return headline(trained, trained.report.confusion.accuracy()); }
Figure mean_class_accuracy(const Trained& trained) {
  return headline(trained, trained.report.confusion.mean_class_accuracy());
}
Figure mean_absolute_error(const Trained& trained) { return figure(trained.report.mean_absolute_error); }
Mistakes mistakes(const Trained& trained) { return Mistakes(val::array(trained.report.mistakes)); }
Misses worst(const Trained& trained) { return Misses(val::array(trained.report.worst)); }
std::string scope(const Trained& trained) { return trained.report.scope; }
Strings warnings(const Trained& trained) { return Strings(val::array(trained.report.warnings)); }

Figure class_accuracy(const Trained& trained, int truth) {
  return figure(trained.report.confusion.class_accuracy(truth));
}

Integers confusion_row(const Trained& trained, int truth) {
  const Confusion& confusion = trained.report.confusion;
  std::vector<int> row(confusion.classes());
  for (int predicted = 0; predicted < row.size(); ++predicted) row[predicted] = confusion.count(truth, predicted);
  return copy_of<Integers>(row);
}

}  // namespace

EMSCRIPTEN_BINDINGS(train) {
  using namespace emscripten;
  register_type<Callback>("() => void");
  register_type<NameOrNumber>("string | number");
  register_type<Mistakes>("Mistake[]");
  register_type<Misses>("Miss[]");
  register_type<Figure>("number | null");

  function("trainingFraming", guarded<framing>);
  function("createTraining", guarded<create>);
  class_<Training>("Training")
      .function("add", guarded<add>)
      .function("remove", guarded<bindings::remove>)
      .function("retarget", guarded<retarget>)
      .function("prepare", guarded<prepare>)
      .function("start", guarded<start>)
      .function("step", &step)
      .function("phase", &phase)
      .function("fraction", &fraction)
      .function("finish", guarded<finish>);

  value_object<Report::Mistake>("Mistake")
      .field("sample", &Report::Mistake::sample)
      .field("truth", &Report::Mistake::truth)
      .field("predicted", &Report::Mistake::predicted)
      .field("confidence", &Report::Mistake::confidence);
  value_object<Report::Miss>("Miss")
      .field("sample", &Report::Miss::sample)
      .field("truth", &Report::Miss::truth)
      .field("predicted", &Report::Miss::predicted);
  class_<Trained>("Trained")
      .function("file", guarded<file>)
      .function("samples", &samples)
      .function("validated", &validated)
      .function("accuracy", &accuracy)
      .function("classAccuracy", &class_accuracy)
      .function("meanClassAccuracy", &mean_class_accuracy)
      .function("meanAbsoluteError", &mean_absolute_error)
      .function("confusionRow", &confusion_row)
      .function("mistakes", &mistakes)
      .function("worst", &worst)
      .function("scope", &scope)
      .function("warnings", &warnings);
}

}  // namespace midfea::bindings
