#include "core/train/basis/adaptation.hpp"
#include "core/train/solvers/dual_descent.hpp"
#include "tests/core/support.hpp"

namespace midfea::testing {
namespace {

struct Toy {
  TrainingSet set{.labels = {"a", "b", "c"}, .kinds = 3};
  Matrix inputs{6, 24};
  Matrix gram;

  Toy() {
    Random random(13);
    for (float& value : inputs.reshaped()) value = 0.4F * random.normal();
    for (int i = 0; i < 24; ++i) {
      inputs(i % 3, i) += 0.7F;
      set.examples.push_back({.sample = static_cast<SampleId>(i), .kind = i % 3, .placement = {i / 4, true}});
    }
    gram = transposed_times(inputs, inputs);
  }
};

}  // namespace

TEST_CASE("dual descent reaches the point where the primal gradient vanishes, and ignores held-out rows") {
  const Toy toy;
  const Matrix targets = toy.set.targets(toy.set.examples);
  Vector costs = Vector::Constant(24, 2);
  costs.head(3).setZero();
  for (const Loss loss : {Loss::squared_hinge, Loss::squared, Loss::logistic}) {
    DualProblem problem(loss, targets, costs);
    Random random(1);
    for (int sweep = 0; sweep < 200; ++sweep) problem.sweep(toy.gram, random);
    const Matrix weights = times(toy.inputs, problem.duals), scores = transposed_times(toy.inputs, weights);
    Matrix slopes = 2 * (scores - targets);
    if (loss == Loss::squared_hinge) slopes = (scores.array() * targets.array() < 1).select(slopes, 0);
    if (loss == Loss::logistic) {
      slopes = scores.array().exp().colwise() / scores.array().exp().rowwise().sum() - (targets.array() + 1) / 2;
    }
    CHECK((weights + times(toy.inputs, costs.asDiagonal() * slopes)).norm() < 0.03F * weights.norm());
    CHECK(problem.scores.isApprox(scores, 1e-3F));
    CHECK(problem.duals.topRows(3).isZero(0));
  }
}

TEST_CASE("the held-out loss has the gradient that differences give") {
  const Toy toy;
  const Matrix gram = toy.gram + 0.5F * Matrix::Identity(24, 24);
  const Matrix gradient = held_out_loss(gram, toy.set, toy.set.examples).gradient;
  const Matrix one_feature = transposed_times(toy.inputs.topRows(1), toy.inputs.topRows(1));
  for (const Matrix& change : {Matrix(Matrix::Identity(24, 24)), one_feature}) {
    const auto loss_at = [&](float step) {
      return held_out_loss(gram + step * change, toy.set, toy.set.examples).loss;
    };
    const float numerical = (loss_at(0.02F) - loss_at(-0.02F)) / 0.04F;
    CHECK(std::abs(gradient.cwiseProduct(change).sum() - numerical) < 0.03F * std::abs(numerical));
  }
}

TEST_CASE("similarities stay exact as rows come and go") {
  Random random(14);
  std::vector<Block> blocks;
  append_block(blocks, 100, 0);
  append_block(blocks, 5000, 0);
  std::vector<Row> rows;
  Matrix plain = Matrix::Zero(padded_length(blocks), 70);
  const Vector weights{{0.25F, 0.75F}};
  for (int r = 0; r < 70; ++r) {
    Features features{.levels = std::vector<std::uint8_t>(padded_length(blocks), 64)};
    for (int b = 0; b < 2; ++b) {
      auto values = plain.col(r).segment(blocks[b].offset, blocks[b].size);
      for (int i = 0; i < blocks[b].size; ++i) {
        features.levels[blocks[b].offset + i] = 40 + random.below(80);
        values[i] = features.levels[blocks[b].offset + i] - 64;
      }
      values *= std::sqrt(weights[b]) / values.norm();
    }
    measure_blocks(blocks, features);
    rows.push_back(std::make_shared<Features>(features));
  }
  const Host host;
  Similarities similarities(blocks);
  similarities.cover({rows.rbegin() + 15, rows.rend()}, false, host).finish();
  rows.erase(rows.begin(), rows.begin() + 20);
  similarities.cover(rows, true, host).finish();
  CHECK(similarities.gram(rows, weights).isApprox(transposed_times(plain.rightCols(50), plain.rightCols(50)), 1e-4F));
}

}  // namespace midfea::testing
