#pragma once

#include "core/image/image.hpp"
#include "core/math/random.hpp"

namespace midfea {

// Overlapping discs of random colours, with sizes on a power law. Such a picture has the edges and colours of photos in
// general, and is of nothing in particular.
Image dead_leaves(int width, int height, Random& random);

}  // namespace midfea
