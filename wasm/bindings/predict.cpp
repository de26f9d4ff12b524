#include <array>
#include <memory>
#include <string>
#include <vector>

#include "core/model/inspection.hpp"
#include "core/model/model.hpp"
#include "wasm/bindings/common.hpp"

namespace midfea::bindings {
namespace {

using emscripten::val;

EMSCRIPTEN_DECLARE_VAL_TYPE(Doubles);
EMSCRIPTEN_DECLARE_VAL_TYPE(Stages);
EMSCRIPTEN_DECLARE_VAL_TYPE(StageKind);

Workspace workspace;
std::vector<float> staged_embedding;

void stage_embedding(const Floats& values) {
  staged_embedding = emscripten::convertJSArrayToNumberVector<float>(values);
}

Input input_for(const Model& model) {
  return {staged_picture(), model.embedding() ? staged_embedding : std::span<const float>()};
}

std::unique_ptr<Model> load(const Bytes& file) {
  return std::make_unique<Model>(Model::load(emscripten::convertJSArrayToNumberVector<std::uint8_t>(file)));
}

Strings labels(const Model& model) { return Strings(val::array(model.labels().begin(), model.labels().end())); }
std::string recipe(const Model& model) { return model.spec().recipe; }
format::FramingSpec framing(const Model& model) { return model.framing(); }
Floats levels(const Model& model) { return copy_of<Floats>(model.framing().levels); }
std::string embedding_id(const Model& model) { return model.embedding() ? model.embedding()->id : ""; }
unsigned embedding_size(const Model& model) { return model.embedding() ? model.embedding()->size : 0; }

// The novelty, the value and then the scores, in one array, so that a frame crosses the boundary once.
Doubles predict(const Model& model) {
  static std::vector<double> answer;
  const Prediction& prediction = model.predict(input_for(model), workspace);
  answer.assign({prediction.novelty, prediction.value});
  answer.insert(answer.end(), prediction.scores.begin(), prediction.scores.end());
  return view_of<Doubles>(answer);
}

Floats embed(const Model& model, bool short_vector) {
  return copy_of<Floats>((model.*(short_vector ? &Model::summarise : &Model::embed))(input_for(model), workspace));
}

// A negative label means the predicted one.
StageView explain_class(const Model& model, int label) {
  if (label < 0) label = model.predict(input_for(model), workspace).label;
  return explain(model, input_for(model), label, workspace);
}

StageView explain_neuron(const Model& model, int neuron) {
  return view_neuron(model, input_for(model), neuron, workspace);
}

Stages stages(const Model& model) { return Stages(val::array(view_stages(model, input_for(model), workspace))); }
Stages filters(const Model& model) { return Stages(val::array(view_filters(model))); }
Integers classes_of_neurons(const Model& model) { return copy_of<Integers>(neuron_classes(model)); }

StageKind kind_of(const StageView& stage) {
  constexpr std::array names{"picture", "magnitudes", "deviations", "words"};
  return StageKind(val(names[static_cast<int>(stage.kind)]));
}

Floats data_of(const StageView& stage) { return copy_of<Floats>(stage.data); }

// Embind wants a setter for every field, but stages only ever leave.
template <typename Value>
void read_only(StageView&, const Value&) {}

}  // namespace

EMSCRIPTEN_BINDINGS(predict) {
  using namespace emscripten;
  register_type<Doubles>("Float64Array");
  register_type<Stages>("Stage[]");
  register_type<StageKind>("'picture' | 'magnitudes' | 'deviations' | 'words'");

  value_object<StageView>("Stage")
      .field("stream", &StageView::stream)
      .field("name", &StageView::name)
      .field("kind", &kind_of, &read_only<StageKind>)
      .field("width", &StageView::width)
      .field("height", &StageView::height)
      .field("channels", &StageView::channels)
      .field("data", &data_of, &read_only<Floats>);

  function("loadModel", guarded<load>);
  function("stageEmbedding", guarded<stage_embedding>);
  class_<Model>("Model")
      .function("isRegressor", &Model::is_regressor)
      .function("labels", &labels)
      .function("recipe", &recipe)
      .function("framing", &framing)
      .function("levels", &levels)
      .function("embeddingId", &embedding_id)
      .function("embeddingSize", &embedding_size)
      .function("predict", guarded<predict>)
      .function("embed", guarded<embed>)
      .function("explainClass", guarded<explain_class>)
      .function("explainNeuron", guarded<explain_neuron>)
      .function("stages", guarded<stages>)
      .function("filters", guarded<filters>)
      .function("neuronClasses", guarded<classes_of_neurons>);
}

}  // namespace midfea::bindings
