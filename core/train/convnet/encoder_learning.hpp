#pragma once

#include "core/train/convnet/network.hpp"

namespace midfea::convnet {

// Fits a stage's encoder to sparse codes: stochastic gradient on ½ |z - f(W * x)|², with each parameter's step divided
// by its entry in a positive diagonal estimate of the Hessian.
class EncoderLearner {
 public:
  explicit EncoderLearner(Stage& stage) : stage_(stage), gradient_(stage.zeroed()), hessian_(stage.zeroed()) {}

  // The first step of iterative shrinkage, as near as the encoder can come to it.
  void start_from(const FilterBank& dictionary, float sparsity);

  // f(W * x). The next two refer to the input last given here.
  const Tensor& predict(const Tensor& input);
  void add_gradient(const Tensor& input, const Tensor& code);
  // Blends this input's Gauss-Newton diagonal into the estimate, with the given share.
  void add_curvature(const Tensor& input, float share);

  // Uses up the gradient. A rate of 1 is stable however much the inputs are correlated.
  void step(float rate);

  const Stage& gradient() const { return gradient_; }
  const Stage& hessian() const { return hessian_; }

 private:
  Stage& stage_;
  Stage gradient_;
  Stage hessian_;
  Tensor responses_;
  Tensor prediction_;
  Tensor flow_;
};

}  // namespace midfea::convnet
