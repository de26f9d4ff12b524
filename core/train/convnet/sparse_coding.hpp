#pragma once

#include "core/train/convnet/filter_bank.hpp"

namespace midfea::convnet {

// L(z) = ½ |target - Σ D_k * z_k|² + sparsity |z|₁ + ½ pull |z - prediction|², for a dictionary of unit filters.
// A code has one value for each window that lies wholly inside the target.
struct CodingProblem {
  const Tensor& target;
  float sparsity = 1;
  const Tensor* prediction = nullptr;  // the encoder's; without it there is no third term
  float pull = 0;
};

// The loss of a code. `residual` becomes the target less the reconstruction.
double coding_loss(const FilterBank& dictionary, const CodingProblem& problem, const Tensor& code, Tensor& residual);

// The paper's mask(x). Fewer windows reach a pixel near the border, so it is scaled by the share that do.
void mask_border(int filter_size, Tensor& picture);

}  // namespace midfea::convnet
