#include "core/model/confusion.hpp"

#include <numeric>

namespace midfea {
namespace {

std::optional<double> share(double part, int whole) { return whole > 0 ? std::optional(part / whole) : std::nullopt; }

}  // namespace

int Confusion::total(int truth) const {
  const auto row = counts_.begin() + truth * classes_;
  return std::accumulate(row, row + classes_, 0);
}

std::optional<double> Confusion::accuracy() const {
  int right = 0;
  for (int c = 0; c < classes_; ++c) right += count(c, c);
  return share(right, std::accumulate(counts_.begin(), counts_.end(), 0));
}

std::optional<double> Confusion::class_accuracy(int truth) const { return share(count(truth, truth), total(truth)); }

std::optional<double> Confusion::mean_class_accuracy() const {
  double sum = 0;
  int counted = 0;
  for (int c = 0; c < classes_; ++c) {
    if (const auto accuracy = class_accuracy(c)) {
      sum += *accuracy;
      ++counted;
    }
  }
  return share(sum, counted);
}

}  // namespace midfea
