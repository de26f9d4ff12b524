#include "core/train/head/novelty_training.hpp"

#include <algorithm>

#include "core/heads/novelty.hpp"

namespace midfea {
namespace {

constexpr float likeness_ridge = 0.2F;

// The rest of these are for signs that are scaled to 1 for a typical held-out picture.
constexpr float lead_share = 0.2F;
// The threshold leaves this share of held-out pictures below it.
constexpr float flagged_share = 0.03F;
// It is capped, since pictures from one sitting are more alike than those to come. Measured from the strangers, every
// photo has a fair likeness.
constexpr float ceiling_from_zero = 0.68F, ceiling_from_strangers = 0.755F, ceiling_with_network = 0.7F;
// So steep that strangeness passes doubt only near the threshold: doubt is the better judge of the usual scene.
constexpr float steepness = 30;
constexpr Familiarity trust_weights{.likeness = 1.4F, .lead = 0.8F, .height = 0.8F};

// One-class ridge regression: the shortest direction along which every training picture lies at 1 from the origin, and
// the strangers' mean at 0. The mean picture would favour whichever pictures are most like the rest. There is one
// without each fold, then of all.
Matrix likeness_directions(const LinearTask& task, const Overview& overview, const Vector& stranger, bool is_origin,
                           const Vector& weights) {
  const std::vector<Row> rows = rows_of(overview.examples);
  const auto count = static_cast<int>(rows.size());
  format::BasisSpec towards{.scores = 1};
  task.space.quantise_from(stranger, stranger, weights, towards);
  // Each projection is stranger · (row - stranger), and the bias is minus the stranger's squared length.
  Vector products(count + 1);
  products << project_rows(towards, task.space.blocks(), rows, task.host).transpose(), 0;
  products.array() -= towards.biases[0];
  Matrix gram(count + 1, count + 1);
  gram << overview.gram(weights), products.head(count), products.transpose();
  if (is_origin) gram = ((gram.colwise() - products).rowwise() - products.transpose()).array() + products[count];

  Matrix shares = Matrix::Zero(count + 1, fold_count + 1);
  task.host.parallel_for(shares.cols(), [&](std::size_t fold) {
    std::vector<int> kept;
    for (int i = 0; i < count; ++i) {
      const Example& example = overview.examples[i];
      if (example.placement.fold() != static_cast<int>(fold) && example.jitter() != Jitter::swung) kept.push_back(i);
    }
    kept.push_back(count);
    Vector wanted = Vector::Ones(kept.size());
    wanted[wanted.size() - 1] = 0;
    // The stranger stands for many pictures, so it is not let off with a ridge.
    Matrix system = gram(kept, kept);
    system.diagonal() += likeness_ridge * wanted;
    shares(kept, fold) = solve_ridge(system, 1e-3F, wanted);
  });
  FeatureSpace::Directions directions = task.space.no_directions(fold_count + 1);
  task.space.add(directions, rows, shares.topRows(count));
  return directions.sums +
         times(stranger, is_origin ? Matrix(-directions.totals.transpose()) : Matrix(shares.row(count)));
}

// `by_fold` has a row for each of likeness_directions().
std::vector<Familiarity> held_out_familiarities(const LinearTask& task, const Discriminants& discriminants,
                                                const format::BasisSpec& by_fold) {
  const Examples& examples = discriminants.held_out;
  const Matrix likenesses = project_rows(by_fold, task.space.blocks(), rows_of(examples), task.host);
  std::vector<Familiarity> seen;
  std::vector<float> projected(task.set.outputs() + 1);
  for (int i = 0; i < examples.size(); ++i) {
    if (examples[i].jitter() != Jitter::none && examples[i].jitter() != Jitter::moved) continue;
    const int fold = examples[i].placement.fold();
    std::ranges::copy(discriminants.scores.col(i), projected.begin());
    projected.back() = likenesses(fold < 0 ? fold_count : fold, i);
    seen.push_back(Familiarity::of(projected, task.set.outputs()));
  }
  return seen;
}

// A regressor's scores are no classes, so only its likeness counts.
format::NoveltySpec scale_novelty(const std::vector<Familiarity>& seen, float ceiling, float sensitivity,
                                  bool has_classes) {
  const auto per_typical = [&](float Familiarity::* sign, float least) {
    float sum = 0;
    for (const Familiarity& one : seen) sum += one.*sign;
    return 1 / std::max(sum / static_cast<float>(seen.size()), least);
  };
  const Familiarity unit{per_typical(&Familiarity::likeness, 0.01F),
                         has_classes ? per_typical(&Familiarity::lead, 0.05F) : 0,
                         has_classes ? per_typical(&Familiarity::height, 0.05F) : 0};
  const float likeness = (has_classes ? 1 - lead_share : 1) * unit.likeness, lead = lead_share * unit.lead;

  std::vector<float> levels;
  levels.reserve(seen.size());
  for (const Familiarity& one : seen) levels.push_back(likeness * one.likeness + lead * one.lead);
  const auto low = levels.begin() + static_cast<int>(flagged_share * static_cast<float>(levels.size()));
  std::ranges::nth_element(levels, low);

  format::NoveltySpec spec;
  // The sensitivity moves the threshold from 0, which is a stranger's level, to 1, which is a typical picture's.
  const float usual = std::min(*low, ceiling);
  spec.offset = 1 + steepness * (sensitivity < 0.5F ? std::lerp(0.0F, usual, 2 * sensitivity)
                                                    : std::lerp(usual, 1.0F, 2 * sensitivity - 1));
  spec.sensitivity = sensitivity;
  spec.likeness = steepness * likeness;
  spec.lead = steepness * lead;
  spec.doubt = std::make_unique<format::DoubtSpec>(format::DoubtSpec{.likeness = trust_weights.likeness * unit.likeness,
                                                                     .lead = trust_weights.lead * unit.lead,
                                                                     .height = trust_weights.height * unit.height});
  return spec;
}

}  // namespace

format::NoveltySpec train_novelty(const LinearTask& task, const Discriminants& discriminants, const Overview& overview,
                                  const SampleSet& samples, float sensitivity, format::BasisSpec& basis) {
  const std::span<const Row> strangers = samples.strangers();
  const bool has_network = samples.recipe().has_network();
  FeatureSpace::Directions stranger = task.space.no_directions(1);
  task.space.add(stranger, strangers, Vector::Constant(strangers.size(), 1 / std::max<float>(strangers.size(), 1)));
  // The general network knows things from rooms. Without it every block has a say, whatever suits the classifier.
  const auto blocks = static_cast<int>(task.space.blocks().size());
  const Vector weights = has_network ? Vector(Vector::Unit(blocks, samples.summary_block()))
                                     : Vector(Vector::Constant(blocks, 1.0F / static_cast<float>(blocks)));
  const Matrix directions = likeness_directions(task, overview, stranger.sums, !has_network, weights);
  // The network's features are already centred on pictures in general.
  const Vector origin = stranger.sums * (has_network ? 0 : 1);
  task.space.quantise_from(directions.rightCols(1), origin, weights, basis);

  format::BasisSpec by_fold{.scores = 1};
  task.space.quantise_from(directions, origin, weights, by_fold);
  return scale_novelty(held_out_familiarities(task, discriminants, by_fold),
                       has_network         ? ceiling_with_network
                       : strangers.empty() ? ceiling_from_zero
                                           : ceiling_from_strangers,
                       sensitivity, !task.set.is_regression());
}

}  // namespace midfea
