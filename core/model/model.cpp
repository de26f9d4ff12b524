#include "core/model/model.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"
#include "core/format/model_file.hpp"
#include "core/math/dot_products.hpp"

namespace midfea {
namespace {

std::unique_ptr<const format::ModelSpec> unless_detector(format::ModelSpec&& spec) {
  if (spec.head.AsDetector() != nullptr) {
    throw Error(ErrorCode::bad_model, "This model is a detector. Use loadDetector, or the detect command.");
  }
  return std::make_unique<const format::ModelSpec>(std::move(spec));
}

void append_values(const Features& features, const Block& block, float scale, std::vector<float>& values) {
  const auto first = features.levels.begin() + block.offset;
  values.resize(values.size() + block.size);
  std::transform(first, first + block.size, values.end() - block.size,
                 [scale](int level) { return static_cast<float>(level - feature_zero) * scale; });
}

}  // namespace

Model::Model(format::ModelSpec spec)
    : spec_(unless_detector(std::move(spec))), extractor_(*spec_), head_(*spec_, extractor_.blocks()) {
  check_model(spec_->block_weights.size() == extractor_.blocks().size() &&
                  std::ranges::all_of(spec_->block_weights, [](float weight) { return weight >= 0 && weight <= 1; }),
              "list of block weights");
}

Model Model::load(std::span<const std::uint8_t> file) { return Model(decode_model(file)); }

std::vector<std::uint8_t> Model::save() const { return encode_model(*spec_); }

std::span<const std::string> Model::labels() const {
  const auto* classifier = spec_->head.AsClassifier();
  return classifier != nullptr ? classifier->labels : std::span<const std::string>();
}

const Prediction& Model::predict(const Input& input, Workspace& workspace) const {
  const Features& features = extractor_.extract(input.image, input.embedding, workspace.extraction);
  head_.predict(features, workspace.head, workspace.prediction);
  workspace.extraction.note("", "basis, NS layer and head");
  return workspace.prediction;
}

std::vector<float> Model::embed(const Input& input, Workspace& workspace) const {
  const Features& features = extractor_.extract(input.image, input.embedding, workspace.extraction);
  const auto blocks = extractor_.blocks();
  std::vector<float> values;
  values.reserve(features.levels.size());
  for (std::size_t b = 0; b < blocks.size(); ++b) {
    append_values(features, blocks[b], features.scales[b] * std::sqrt(spec_->block_weights[b]), values);
  }
  return values;
}

std::vector<float> Model::summarise(const Input& input, Workspace& workspace) const {
  const auto blocks = extractor_.blocks();
  const auto block = std::ranges::find_if(blocks, [&](const Block& one) {
    return one.stream < spec_->streams.size() && spec_->streams[one.stream].front.AsNetwork() != nullptr;
  });
  if (block == blocks.end() || spec_->random_projection) {
    throw Error(ErrorCode::bad_setting, "This model has no short vector. Train one with the default recipe.");
  }
  const Features& features = extractor_.extract(input.image, input.embedding, workspace.extraction);
  std::vector<float> values;
  append_values(features, *block, features.scales[block - blocks.begin()], values);
  return values;
}

}  // namespace midfea
