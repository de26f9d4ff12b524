#include "core/features/stage.hpp"

namespace midfea {

StageView view_of(const Maps& maps, const char* name) {
  const auto kind = maps.zero() == 0 ? StageView::Kind::magnitudes : StageView::Kind::deviations;
  StageView view{"", name, kind, maps.width(), maps.height(), maps.channels()};
  view.data.resize(static_cast<std::size_t>(view.width) * view.height * view.channels);
  float* value = view.data.data();
  const float step = 1.0F / static_cast<float>(Maps::highest - maps.zero());
  for (int c = 0; c < view.channels; ++c) {
    for (int y = 0; y < view.height; ++y) {
      for (int x = 0; x < view.width; ++x) *value++ = static_cast<float>(maps.at(c, x, y) - maps.zero()) * step;
    }
  }
  return view;
}

}  // namespace midfea
