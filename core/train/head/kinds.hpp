#pragma once

#include "core/train/basis/linear_svm.hpp"

namespace midfea {

// The kinds within each class: two rooms, two hands, the several things in "other". Each gets a neuron.
struct Kinds {
  std::vector<int> classes;     // of each kind, ascending
  std::vector<int> of_example;  // for each of the set's examples
  format::BasisSpec basis;      // a projection of the blocks that the kinds were found in
  Matrix reader;                // from that projection to each kind's score, which is meant to be 1 for it and else 0
  Matrix seen;                  // the projection of each of the set's examples
  Matrix held_out;              // likewise for Discriminants::held_out, by a projection that had not seen them
};

// Clusters each class in blocks `first` to `first + count - 1`, and learns what tells each cluster from all others.
Task<Kinds> find_kinds(const LinearTask& task, int first, int count, const Recipe& recipe);

}  // namespace midfea
