#include "core/train/span_basis.hpp"

#include <algorithm>

#include "core/base/error.hpp"

namespace midfea {

Task<HeadInputs> add_span_basis(const TrainingSet& set, const Similarities* similarities, const FeatureSpace& space,
                                format::BasisSpec& basis) {
  if (similarities == nullptr) {
    throw Error(ErrorCode::bad_setting, "basis=span needs gram-rows to be at least the number of pictures.");
  }
  HeadInputs inputs;
  std::ranges::copy_if(set.examples, std::back_inserter(inputs.examples),
                       [](const Example& example) { return example.copy == 0; });
  const std::vector<Row> rows = rows_of(inputs.examples);
  Matrix gram = similarities->gram(rows, space.weights());
  space.centre(gram, space.likenesses(rows));

  // With gram = L Lᵀ, the directions are the rows mixed by L⁻¹. The ridge keeps near-identical pictures from making
  // directions of pure noise.
  const Matrix mixing = inverse_root(gram, 0.02F);
  inputs.seen = times(mixing, gram);
  // A picture as it would look had it been left out: without the part that only it has.
  const Matrix unique = mixing.colwise().normalized();
  inputs.held_out = inputs.seen - unique * unique.cwiseProduct(inputs.seen).colwise().sum().asDiagonal();

  const Eigen::Index count = mixing.rows(), batch = 256;
  for (Eigen::Index first = 0; first < count; first += batch) {
    FeatureSpace::Directions directions = space.no_directions(static_cast<int>(std::min(batch, count - first)));
    space.add(directions, rows, mixing.middleRows(first, directions.totals.size()).transpose());
    space.quantise(directions, basis);
    co_yield Progress{"spanning the samples", static_cast<float>(first) / static_cast<float>(count)};
  }
  co_return inputs;
}

}  // namespace midfea
