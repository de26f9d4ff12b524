#pragma once

#include "core/base/host.hpp"
#include "core/base/task.hpp"
#include "core/math/random.hpp"
#include "core/train/solvers/algebra.hpp"

namespace midfea {

enum class Nearness {
  distance,
  direction,  // the largest dot product with a centre of unit length
  sign_free,  // the same in magnitude, so that a pattern and its negative share a centre
};

struct KMeansOptions {
  int centres = 0;
  int rounds = 15;
  Nearness nearness = Nearness::distance;
  const char* phase = "";
};

// Lloyd's algorithm from randomly chosen samples. A centre that loses all its samples starts again at a random one.
Task<Matrix> k_means(const Matrix& samples, KMeansOptions options, Random& random, const Host& host);

}  // namespace midfea
