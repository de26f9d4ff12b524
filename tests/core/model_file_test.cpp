#include "core/format/model_file.hpp"

#include <fstream>
#include <iterator>

#include "tests/core/support.hpp"

namespace midfea::testing {
namespace {

// Saved by format 1 from the figures of support.hpp. Never regenerate these: add files for a new format beside them.
std::vector<std::uint8_t> saved_model(const std::string& name) {
  std::ifstream file(MIDFEA_SOURCE_DIR "/tests/core/saved/" + name + ".midfea", std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

std::string load_refusal(std::span<const std::uint8_t> file) {
  return refusal([&] { Model::load(file); });
}

}  // namespace

TEST_CASE("models of format 1 open and give the answers that they gave when they were saved") {
  Random random(24);
  const Image picture = figure(1, random, 0.4F, 19);
  Workspace workspace;
  const auto predict = [&](const char* name) {
    return Model::load(saved_model(name)).predict({picture.view()}, workspace);
  };
  const Prediction classified = predict("format-1-default");
  CHECK(std::abs(classified.scores[1] - 0.96753) < 1e-4);
  CHECK(std::abs(classified.novelty - 0.58408) < 1e-4);
  CHECK(std::abs(predict("format-1-doubt").novelty - 0.30582) < 1e-4);
  CHECK(std::abs(predict("format-1-paper-regressor").value - 19.7468) < 1e-3);
  CHECK(std::abs(predict("format-1-convnet").scores[1] - 0.67202) < 1e-4);
}

TEST_CASE("saving a loaded model gives the same bytes in the newest format") {
  const auto file = saved_model("format-1-default");
  auto saved = Model::load(file).save();
  CHECK(std::exchange(saved[8], 1) == 2);  // the format's version
  CHECK(saved == file);
}

TEST_CASE("a model that is cut short, lengthened or altered anywhere is refused") {
  auto file = saved_model("format-1-paper-regressor");
  REQUIRE(load_refusal(file) == "no error");
  int accepted = 0;
  for (std::size_t i = 0; i < file.size(); i += i < 64 ? 1 : 7) {
    accepted += load_refusal(std::span(file).first(i)) == "no error" ? 1 : 0;
    file[i] ^= 1 << (i % 8);
    accepted += load_refusal(file) == "no error" ? 1 : 0;
    file[i] ^= 1 << (i % 8);
  }
  CHECK(accepted == 0);
  CHECK(mentions(load_refusal(std::span(file).first(100)), "cut short"));
  file.push_back(0);
  CHECK(load_refusal(file).starts_with("BAD_MODEL"));
  file[8] = 3;
  CHECK(load_refusal(file).starts_with("NEWER_MODEL"));
}

TEST_CASE("a web page in place of a model is named as one") {
  const std::string page = "\n<!doctype html><title>Not found</title>";
  CHECK(mentions(load_refusal(std::vector<std::uint8_t>(page.begin(), page.end())), "HTML"));
}

TEST_CASE("a model with a right checksum but inconsistent parts is refused") {
  using Spec = format::ModelSpec;
  const std::vector<std::function<void(Spec&)>> faults = {
      [](Spec& spec) { spec.basis->values.pop_back(); },
      [](Spec& spec) { spec.basis->steps[0] = NAN; },
      [](Spec& spec) { spec.linear.reset(); },
      [](Spec& spec) { spec.novelty->doubt = std::make_unique<format::DoubtSpec>(format::DoubtSpec{.lead = NAN}); },
      [](Spec& spec) { spec.neurons->classes[0] = 3; },
      [](Spec& spec) { spec.framing->width = 4; },
      [](Spec& spec) { spec.head.AsClassifier()->labels.pop_back(); },
      [](Spec& spec) { spec.streams[0].stages.erase(spec.streams[0].stages.begin()); },
      [](Spec& spec) { spec.streams[0].pooling.AsWordPyramid()->levels[0] = {9, 0}; }};
  for (const auto& fault : faults) {
    Spec spec = decode_model(saved_model("format-1-default"));
    fault(spec);
    CHECK(load_refusal(encode_model(spec)).starts_with("BAD_MODEL"));
  }
}

TEST_CASE("a stage that names its kind but holds nothing is refused") {
  flatbuffers::FlatBufferBuilder builder;
  const std::vector stages = {format::CreateStage(builder, format::StageKind::SoftConvolution)};
  const std::vector streams = {format::CreateStreamDirect(builder, "shape", nullptr, format::Front::ColourCells,
                                                          format::CreateColourCells(builder).Union(), &stages)};
  builder.Finish(format::CreateModelDirect(builder, "default", 0, format::Head::NONE, 0, &streams));
  CHECK(mentions(load_refusal(seal_payload({builder.GetBufferPointer(), builder.GetSize()})), "structure"));
}

}  // namespace midfea::testing
