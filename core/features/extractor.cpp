#include "core/features/extractor.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/image/framing.hpp"
#include "core/math/dot_products.hpp"

namespace midfea {
namespace {

constexpr int largest_side = 1024;
constexpr std::size_t most_streams = 8;

}  // namespace

void check_embedding(const format::OutsideEmbeddingSpec* needed, std::span<const float> given) {
  if (needed == nullptr) {
    if (!given.empty()) throw Error(ErrorCode::bad_embedding, "This model takes no outside embedding: leave it out.");
    return;
  }
  if (given.size() != needed->size) {
    throw Error(ErrorCode::bad_embedding, "This model needs the outside embedding \"" + needed->id + "\", of " +
                                              std::to_string(needed->size) + " numbers, but got " +
                                              std::to_string(given.size()) + ".");
  }
  if (!std::ranges::all_of(given, [](float value) { return std::isfinite(value); })) {
    throw Error(ErrorCode::bad_embedding, "The outside embedding holds NaN or an infinite number.");
  }
}

Extractor::Extractor(const format::ModelSpec& spec) {
  check_model(spec.framing != nullptr, "framing");
  framing_ = *spec.framing;
  check_model(std::min(framing_.width, framing_.height) >= 1 &&
                  std::max(framing_.width, framing_.height) <= largest_side && framing_.fit <= format::Fit::MAX,
              "framing");
  const std::vector<float>& levels = framing_.levels;
  check_model(levels.empty() || (levels.size() == 2 && levels[0] < levels[1] && std::isfinite(levels[1] - levels[0])),
              "window of levels");
  check_model(spec.streams.size() <= most_streams && (!spec.streams.empty() || spec.embedding), "list of streams");
  for (const format::StreamSpec& description : spec.streams) {
    const Pooling* pooling = streams_.emplace_back(description, Shape{framing_.width, framing_.height, 3}).pooling();
    check_model(pooling != nullptr, "pooling");
    for (const int size : pooling->block_sizes()) {
      append_block(unprojected_blocks_, size, static_cast<int>(streams_.size()) - 1);
    }
  }
  if (spec.embedding) {
    embedding_ = *spec.embedding;
    append_block(unprojected_blocks_, static_cast<int>(embedding_->size), static_cast<int>(streams_.size()));
  }
  if (spec.random_projection) {
    append_block(blocks_, projection_.emplace(*spec.random_projection, padded_length(unprojected_blocks_)).size(), 0);
  } else {
    blocks_ = unprojected_blocks_;
  }
}

int Extractor::offset_of(int stream) const {
  return std::ranges::find(unprojected_blocks_, stream, &Block::stream)->offset;
}

const Features& Extractor::extract(const ImageView& image, std::span<const float> embedding,
                                   ExtractorScratch& scratch) const {
  if (needs_picture()) frame_image(image, framing_, scratch.resampler, scratch.framed);
  scratch.note("", "fit and resize");
  return extract_framed(scratch.framed, embedding, scratch);
}

const Features& Extractor::extract_framed(const Image& framed, std::span<const float> embedding,
                                          ExtractorScratch& scratch) const {
  check_embedding(this->embedding(), embedding);
  Features& features = projection_ ? scratch.unprojected : scratch.features;
  features.levels.assign(padded_length(unprojected_blocks_), feature_zero);
  scratch.forget_picture();
  grown(scratch.streams, streams_.size());
  for (int s = 0; s < streams_.size(); ++s) {
    streams_[s].run(framed, scratch.streams[s], &features.levels[offset_of(s)], scratch);
  }
  if (embedding_) quantise_levels(embedding, &features.levels[unprojected_blocks_.back().offset]);
  measure_blocks(unprojected_blocks_, features);
  scratch.note("", "unit length");
  project(scratch);
  return scratch.features;
}

void Extractor::project(ExtractorScratch& scratch) const {
  if (!projection_) return;
  std::vector<float>& work = scratch.stage.reals[0];
  work.assign(projection_->work_size(), 0);
  for (std::size_t b = 0; b < unprojected_blocks_.size(); ++b) {
    const Block& block = unprojected_blocks_[b];
    // A level's share follows its number of features, as in the paper, where all are simply joined.
    const float scale = scratch.unprojected.scales[b] * std::sqrt(static_cast<float>(block.size));
    const auto first = scratch.unprojected.levels.begin() + block.offset;
    std::transform(first, first + block.size, work.begin() + block.offset,
                   [scale](int level) { return static_cast<float>(level - feature_zero) * scale; });
  }
  float* projected = grown(scratch.stage.reals[1], projection_->size());
  projection_->apply(work.data(), projected);
  scratch.features.levels.assign(padded_length(blocks_), feature_zero);
  quantise_levels({projected, projected + projection_->size()}, scratch.features.levels.data());
  measure_blocks(blocks_, scratch.features);
  scratch.note("", "random projection");
}

std::vector<StageView> Extractor::locate(std::span<const float> weights, ExtractorScratch& scratch) const {
  std::vector<float> evidence(weights.begin(), weights.end());
  if (projection_) {
    evidence.resize(projection_->work_size());
    projection_->apply_backwards(weights.data(), evidence.data());
  }
  const Features& features = projection_ ? scratch.unprojected : scratch.features;
  for (std::size_t b = 0; b < unprojected_blocks_.size(); ++b) {
    const Block& block = unprojected_blocks_[b];
    const float scale = features.scales[b] * (projection_ ? std::sqrt(static_cast<float>(block.size)) : 1);
    for (int i = block.offset; i < block.offset + block.size; ++i) {
      evidence[i] *= static_cast<float>(features.levels[i] - feature_zero) * scale;
    }
  }
  std::vector<StageView> maps;
  for (int s = 0; s < streams_.size(); ++s) {
    for (StageView& map : streams_[s].locate(scratch.streams[s], &evidence[offset_of(s)])) {
      maps.push_back(std::move(map));
    }
  }
  return maps;
}

}  // namespace midfea
