#include "core/model/model.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/format/model_file.hpp"
#include "core/math/random.hpp"
#include "core/model/detector/detector.hpp"
#include "core/model/inspection.hpp"
#include "tests/fuzz/target.hpp"

using namespace midfea;

namespace {

ImageView noise() {
  static const std::vector<std::uint8_t> pixels = [] {
    std::vector<std::uint8_t> bytes(std::size_t{120} * 130 * 3);
    Random random(1);
    for (auto& byte : bytes) byte = random.below(256);
    return bytes;
  }();
  return ImageView::packed(pixels, 120, 130, 3);
}

void use(const Model& model) {
  const std::vector<float> embedding(model.embedding() != nullptr ? model.embedding()->size : 0, 0.5F);
  const Input input{noise(), embedding};
  Workspace workspace;
  const Prediction& prediction = model.predict(input, workspace);
  require(std::isfinite(prediction.value) && std::isfinite(prediction.novelty), "an answer is finite");
  require(std::ranges::all_of(prediction.scores, [](float p) { return p >= 0 && p <= 1; }), "scores are probabilities");
  require(prediction.scores.size() == model.labels().size(), "every label has a score");
  for (const int owner : neuron_classes(model)) {
    require(model.is_regressor() || owner < std::ssize(model.labels()), "a neuron's class exists");
  }
  view_filters(model);
  view_stages(model, input, workspace);
  if (model.needs_picture()) explain(model, input, 0, workspace);
}

bool decodes(std::span<const std::uint8_t> file) try {
  decode_model(file);
  return true;
} catch (const Error&) {
  return false;
}

}  // namespace

// The input is a whole file. Its payload is then sealed afresh, as a forger would, to reach what the checksum guards.
void fuzz(std::span<const std::uint8_t> input) {
  const std::size_t header = std::min(seal_payload({}).size(), input.size());
  const std::vector<std::uint8_t> sealed = seal_payload(input.subspan(header));
  // An earlier format is no alteration, so the comparison starts after the version.
  const auto after_version = std::views::drop(12);
  require(std::ranges::equal(sealed | after_version, input | after_version) || !decodes(input),
          "an altered file is refused");
  format::ModelSpec spec = decode_model(sealed);
  if (spec.head.AsDetector() == nullptr) return use(Model(std::move(spec)));
  DetectorWorkspace workspace;
  for (const auto& [box, score] : Detector(std::move(spec)).detect(noise(), {.threshold = 0.01F}, workspace)) {
    require(score >= 0 && score <= 1 && std::isfinite(box.x + box.y + box.width + box.height), "a detection is sound");
  }
}

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

// A model is nearly all weights, which cannot do harm, and moving bytes only breaks its offsets. So most mutations
// stay in place, and look for the zero bytes that mark sizes, offsets and settings.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  constexpr std::size_t window = 8;
  Random random(seed);
  if (size <= window || random.below(20) == 0) return LLVMFuzzerMutate(data, size, max_size);
  std::uint8_t* start = data;
  for (int tries = random.below(5) == 0 ? 1 : 1000; tries > 0; --tries) {
    start = data + random.below(size - window);
    const auto zeros = std::count(start, start + window, 0);
    if (zeros >= 3 && zeros < window) break;
  }
  const std::size_t length = std::size_t{1} << random.below(3);
  LLVMFuzzerMutate(start + random.below(window - length + 1), length, length);
  return size;
}
