#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/features/convnet/scratch.hpp"
#include "core/features/network/scratch.hpp"
#include "core/features/stage_view.hpp"
#include "core/image/image.hpp"
#include "core/math/maps.hpp"

namespace midfea {

// Working memory that any stage may resize and overwrite. Use grown() so that no frame pays for it twice.
struct StageScratch {
  std::vector<std::int32_t> sums;
  std::vector<int> offsets;
  std::vector<std::uint16_t> levels;
  std::array<std::vector<float>, 4> reals;
  convnet::Scratch convnet;
  NetworkScratch network;
  // Null unless someone is looking. A stage may add views of its inner steps; its result is added for it.
  std::vector<StageView>* views = nullptr;
};

template <typename T>
T* grown(std::vector<T>& buffer, std::size_t size) {
  if (buffer.size() < size) buffer.resize(size);
  return buffer.data();
}

StageView view_of(const Maps& maps, const char* name);

// One step of a stream, made from its description in the model file. It never changes once made.
template <typename In>
class Step {
 public:
  Step() = default;
  Step(const Step&) = delete;
  Step& operator=(const Step&) = delete;
  virtual ~Step() = default;

  virtual const char* name() const = 0;
  // The result's shape. It throws, through check_model(), if the input does not suit; run() then needs no checks.
  virtual Shape shape(Shape input) const = 0;
  virtual void run(const In& input, Maps& result, StageScratch& scratch) const = 0;
  virtual StageView view(const Maps& result) const { return view_of(result, name()); }
  virtual std::vector<StageView> filters() const { return {}; }
};

using Front = Step<Image>;
using Stage = Step<Maps>;

}  // namespace midfea
