#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/features/extractor.hpp"
#include "core/format/model_generated.h"
#include "core/heads/head.hpp"

namespace midfea {

struct Input {
  ImageView image;                   // ignored by a model that was trained on a feature matrix
  std::span<const float> embedding;  // for a model that needs one
};

// Scratch memory for one thread. It may serve any model, and allocates nothing once it has seen a frame's size.
struct Workspace {
  ExtractorScratch extraction;
  HeadScratch head;
  Prediction prediction;
};

// A classifier or a regressor. It never changes, so threads may share it.
class Model {
 public:
  // Throws unless every part of the description is consistent.
  explicit Model(format::ModelSpec spec);
  static Model load(std::span<const std::uint8_t> file);
  std::vector<std::uint8_t> save() const;

  const format::ModelSpec& spec() const { return *spec_; }
  const format::FramingSpec& framing() const { return *spec_->framing; }
  bool is_regressor() const { return spec_->head.AsRegressor() != nullptr; }
  // Empty for a regressor.
  std::span<const std::string> labels() const;
  bool needs_picture() const { return extractor_.needs_picture(); }
  // Null unless each input must come with an outside embedding.
  const format::OutsideEmbeddingSpec* embedding() const { return extractor_.embedding(); }

  // The result lives in the workspace until its next use.
  const Prediction& predict(const Input& input, Workspace& workspace) const;
  // The unit-length features before the NS layer.
  std::vector<float> embed(const Input& input, Workspace& workspace) const;

  // The general network's one number for each channel, of unit length: the best for finding similar pictures. Throws
  // BAD_SETTING for a model without that network.
  std::vector<float> summarise(const Input& input, Workspace& workspace) const;

  const Extractor& extractor() const { return extractor_; }
  const Head& head() const { return head_; }

 private:
  std::unique_ptr<const format::ModelSpec> spec_;
  Extractor extractor_;
  Head head_;
};

}  // namespace midfea
