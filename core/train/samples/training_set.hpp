#pragma once

#include <string>
#include <vector>

#include "core/train/request.hpp"
#include "core/train/samples/folds.hpp"
#include "core/train/samples/jitter.hpp"
#include "core/train/samples/sample_set.hpp"

namespace midfea {

// A regression's targets span this much, which makes them about as large as a classifier's ±1.
inline constexpr float value_spread = 4;

// One row of features with its answer.
struct Example {
  Row row;
  SampleId sample = 0;
  int copy = 0;
  int kind = 0;      // its class, or its bin of targets
  double value = 0;  // a regression's target
  Placement placement;

  Jitter jitter() const { return jitter_of_copy(copy); }
};

using Examples = std::vector<Example>;

// The samples of one training run, checked, labelled and placed in folds.
struct TrainingSet {
  Examples examples;                // sample by sample, each picture before its copies
  std::vector<std::string> labels;  // empty for a regression
  int kinds = 0;
  // How much independent evidence there is: a burst counts once, however many frames it has.
  int groups = 0;
  float groups_per_class = 0;
  bool has_bursts = false;

  format::RegressorSpec regressor;
  float middle = 0;   // the mean of scaled_value()
  Examples outliers;  // left out, because their targets lie far from all others

  bool is_regression() const { return labels.empty(); }
  int outputs() const { return is_regression() ? 1 : kinds; }
  // What the linear classifier should say, as examples × outputs: ±1 for each class, or the value about its mean.
  Matrix targets(const Examples& some) const;
  // A regression's target as the linear layer should give it.
  float scaled_value(const Example& example) const;
  // Weights with a mean of 1 that give every class the same total, so that a large class cannot starve a small one.
  Vector balance(const Examples& some) const;
};

// Throws BAD_DATA for what cannot be trained, without computing anything.
void check_request(const SampleSet& samples, const TrainingRequest& request);
TrainingSet make_training_set(const SampleSet& samples, const TrainingRequest& request);

// Not counting copies.
float count_samples(const Examples& examples);
std::vector<Row> rows_of(const Examples& examples);

// The positions of at most about `most` examples, as even across the classes as their sizes allow. A sample's copies
// stay together.
std::vector<int> even_subset(const Examples& examples, int kinds, int most, std::uint64_t seed);
Examples pick(const Examples& examples, const std::vector<int>& positions);

}  // namespace midfea
