#pragma once

#include <vector>

#include "core/math/network_layer.hpp"

namespace midfea {

struct NetworkScratch {
  std::vector<PixelMaps> slots;
  NetworkLayer::Scratch layer;
};

}  // namespace midfea
