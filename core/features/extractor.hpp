#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/features/features.hpp"
#include "core/features/random_projection.hpp"
#include "core/features/stream.hpp"

namespace midfea {

struct ExtractorScratch : StreamScratch {
  Image framed;
  std::vector<std::vector<ScaleState>> streams;
  Features unprojected;
  Features features;
};

// Everything from pixels to features: the framing, the streams, an outside embedding and the random projection.
class Extractor {
 public:
  // Reads only those parts of the description, so it serves before there is a head.
  explicit Extractor(const format::ModelSpec& spec);

  std::span<const Block> blocks() const { return blocks_; }
  std::span<const Stream> streams() const { return streams_; }
  bool needs_picture() const { return !streams_.empty(); }
  const format::OutsideEmbeddingSpec* embedding() const { return embedding_ ? &*embedding_ : nullptr; }

  // The result lives in the scratch until its next use.
  const Features& extract(const ImageView& image, std::span<const float> embedding, ExtractorScratch& scratch) const;
  const Features& extract_framed(const Image& framed, std::span<const float> embedding,
                                 ExtractorScratch& scratch) const;

  // Where in the last picture lay the evidence for a weighted sum of its features: a map for each stream and scale.
  std::vector<StageView> locate(std::span<const float> weights, ExtractorScratch& scratch) const;

 private:
  void project(ExtractorScratch& scratch) const;
  int offset_of(int stream) const;

  format::FramingSpec framing_;
  std::vector<Stream> streams_;
  std::optional<format::OutsideEmbeddingSpec> embedding_;
  std::optional<RandomProjection> projection_;
  std::vector<Block> unprojected_blocks_, blocks_;
};

// Throws BAD_EMBEDDING unless the vector is what the model needs, which may be none.
void check_embedding(const format::OutsideEmbeddingSpec* needed, std::span<const float> given);

}  // namespace midfea
