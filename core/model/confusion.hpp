#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace midfea {

// Counts of true against predicted classes, and the accuracies that follow, as fractions.
class Confusion {
 public:
  explicit Confusion(int classes = 0) : classes_(classes), counts_(static_cast<std::size_t>(classes) * classes) {}

  void add(int truth, int predicted) { ++counts_[truth * classes_ + predicted]; }
  int classes() const { return classes_; }
  int count(int truth, int predicted) const { return counts_[truth * classes_ + predicted]; }
  int total(int truth) const;

  // Each is empty where nothing was counted. The mean is over the classes that were.
  std::optional<double> accuracy() const;
  std::optional<double> class_accuracy(int truth) const;
  std::optional<double> mean_class_accuracy() const;

 private:
  int classes_;
  std::vector<int> counts_;
};

}  // namespace midfea
