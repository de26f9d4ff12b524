#pragma once

#include <vector>

#include "core/features/network/scratch.hpp"
#include "core/features/stage.hpp"
#include "core/format/model_generated.h"

namespace midfea {

// Runs a deep network of integer convolutions on a picture of any size. As a stream's front, it gives its last maps.
class Network : public Front {
 public:
  explicit Network(const format::NetworkSpec& spec);

  const char* name() const override { return "last layer"; }
  Shape shape(Shape input) const override;
  void run(const Image& picture, Maps& result, StageScratch& scratch) const override;
  std::vector<StageView> filters() const override { return {first_filters_}; }

  const PixelMaps& run(const Image& picture, NetworkScratch& scratch) const;
  // After a run, the last maps whose positions lie `stride` pixels apart. Null if there are none.
  const PixelMaps* maps_at(int stride, const NetworkScratch& scratch) const;

 private:
  // Maps are numbered from the picture's, so layer i reads maps i and writes maps i + 1.
  struct Place {
    int stride = 1;
    int added = -1;  // the maps that are added to these
    int slot = 0;    // in the scratch
  };

  void assign_slots();
  bool ends_its_stride(std::size_t maps) const;

  std::vector<NetworkLayer> layers_;
  std::vector<Place> places_;
  int slots_ = 0;
  StageView first_filters_;
};

}  // namespace midfea
