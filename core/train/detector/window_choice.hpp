#pragma once

#include <span>

#include "core/model/detector/window.hpp"
#include "core/train/detector/scenes.hpp"

namespace midfea {

// A window with the objects' median proportions, in which an object has the area of a square `size` pixels on a side.
// Its sides are multiples of the stride, and at least `least_side`.
WindowShape choose_window(std::span<const Scene> objects, int size, int least_side);

// The height, in a picture's own pixels, from which to look for objects like these.
float choose_min_height(std::span<const Scene> objects, const WindowShape& window);

}  // namespace midfea
