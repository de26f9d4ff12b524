#pragma once

#include "core/train/calibration.hpp"

namespace midfea {

// What the layers after the basis learn from: a column for each example.
struct HeadInputs {
  Examples examples;
  Matrix held_out;          // as the basis would project an example that it had never seen
  Matrix seen;              // what the NS layer learns from
  bool are_scores = false;  // then both are the held-out scores
};

// A few pictures of each class, with the scores that the finished basis gives them. There may be none.
struct TaughtScores {
  Examples examples;
  Matrix scores;
};

// Fills in the model's NS layer, if the recipe has one, and its linear layer.
Task<> train_head(HeadInputs inputs, TaughtScores taught, const TrainingSet& set, const Recipe& recipe,
                  const Host& host, format::ModelSpec& model);

}  // namespace midfea
