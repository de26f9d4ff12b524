#pragma once

#include "core/math/random.hpp"
#include "core/train/solvers/algebra.hpp"

namespace midfea {

enum class Loss {
  squared_hinge,  // a linear SVM, each class against the rest
  squared,        // ridge regression
  logistic,       // multinomial logistic regression
};

// Minimises |w|² / 2 + Σ costs · loss, where w is the sum of the rows times their duals, by coordinate descent on the
// duals (Hsieh et al. 2008). A row with no cost is held out: it gets scores and has no say.
struct DualProblem {
  Loss loss = Loss::squared_hinge;
  Matrix targets;  // rows × outputs, like the next two
  Matrix duals;
  Matrix scores;  // kept equal to any starting offset plus gram × duals
  Vector costs;

  DualProblem(Loss kind, Matrix wanted, Vector row_costs);

  // Visits each row once, and returns the root mean square of the gradients that it removed.
  float sweep(const Matrix& gram, Random& random);
};

// A sweep that returns less than this has converged, as far as accuracy can tell.
inline constexpr float dual_tolerance = 0.01F;

}  // namespace midfea
