#pragma once

#include "core/features/convnet/quantised_network.hpp"
#include "core/features/stage.hpp"

namespace midfea::convnet {

// A network as the start of a stream.
class NetworkFront final : public Front {
 public:
  explicit NetworkFront(const format::ConvNetworkSpec& spec) : network_(spec) {}

  const char* name() const override { return "network"; }
  midfea::Shape shape(midfea::Shape input) const override;
  void run(const Image& picture, Maps& result, StageScratch& scratch) const override;
  std::vector<StageView> filters() const override;

 private:
  QuantisedNetwork network_;
};

}  // namespace midfea::convnet
