#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/features/pooling.hpp"
#include "core/format/model_generated.h"
#include "core/image/resampler.hpp"

namespace midfea {

struct StreamScratch {
  Resampler resampler;
  std::vector<Image> shrunk;  // the framed picture at other scales, shared by the streams
  std::size_t shrunk_count = 0;
  StageScratch stage;
  Maps spare;
  // For profiling: called as each stage ends.
  std::function<void(std::string_view stream, const char* stage)> on_stage;

  // Call this before the streams see a new picture.
  void forget_picture() { shrunk_count = 0; }
  const Image& at_size(const Image& framed, Shape size);
  void note(std::string_view stream, const char* stage) const {
    if (on_stage) on_stage(stream, stage);
  }
};

// A front and its stages, run at each scale of the framed picture, then one pooling.
class Stream {
 public:
  // While a dictionary is being learned, the description may end early: such a stream has only run_stages().
  Stream(const format::StreamSpec& spec, Shape picture);

  const std::string& name() const { return name_; }
  int scales() const { return static_cast<int>(sizes_.size()); }
  const Pooling* pooling() const { return pooling_.get(); }
  std::vector<StageView> filters() const;

  void run_stages(const Image& framed, int scale, Maps& result, StreamScratch& scratch) const;
  void run(const Image& framed, std::vector<ScaleState>& states, std::uint8_t* levels, StreamScratch& scratch) const;

  // Pooling::locate(), with each map padded to cover the whole picture.
  std::vector<StageView> locate(std::span<const ScaleState> states, const float* evidence) const;

 private:
  Shape shape_for(Shape size) const;

  std::string name_;
  std::vector<Shape> sizes_;
  std::unique_ptr<const Front> front_;
  std::vector<std::unique_ptr<const Stage>> stages_;
  std::unique_ptr<const Pooling> pooling_;
};

}  // namespace midfea
