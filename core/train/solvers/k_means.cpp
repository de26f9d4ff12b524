#include "core/train/solvers/k_means.hpp"

#include <algorithm>
#include <vector>

namespace midfea {
namespace {

constexpr int batch = 256;

struct Assignment {
  int centre = 0;
  float sign = 1;
};

void assign(const MatrixRef& samples, const Matrix& centres, Nearness nearness, Assignment* assignments) {
  Matrix closeness = transposed_times(centres, samples);
  if (nearness == Nearness::distance) closeness.colwise() -= centres.colwise().squaredNorm().transpose() / 2;
  for (int i = 0; i < samples.cols(); ++i) {
    const auto column = closeness.col(i);
    float best = column.maxCoeff();
    if (nearness == Nearness::sign_free && -column.minCoeff() > best) best = column.minCoeff();
    assignments[i] = {static_cast<int>(std::find(column.begin(), column.end() - 1, best) - column.begin()),
                      nearness == Nearness::sign_free && best < 0 ? -1.0F : 1.0F};
  }
}

}  // namespace

Task<Matrix> k_means(const Matrix& samples, KMeansOptions options, Random& random, const Host& host) {
  const auto count = static_cast<int>(samples.cols());
  const auto settle = [&](Matrix& centres) {
    for (auto centre : centres.colwise()) {
      if (options.nearness != Nearness::distance) centre.normalize();
    }
  };
  Matrix centres(samples.rows(), options.centres);
  const std::vector<int> order = random.permutation(count);
  for (int c = 0; c < options.centres; ++c) centres.col(c) = samples.col(order[c % count]);
  settle(centres);

  std::vector<Assignment> assignments(count);
  for (int round = 0; round < options.rounds; ++round) {
    host.parallel_for((count + batch - 1) / batch, [&](std::size_t job) {
      const int first = static_cast<int>(job) * batch;
      assign(samples.middleCols(first, std::min(batch, count - first)), centres, options.nearness, &assignments[first]);
    });
    centres.setZero();
    std::vector<float> members(options.centres);
    for (int i = 0; i < count; ++i) {
      centres.col(assignments[i].centre) += assignments[i].sign * samples.col(i);
      ++members[assignments[i].centre];
    }
    for (int c = 0; c < options.centres; ++c) {
      centres.col(c) = members[c] > 0 ? Vector(centres.col(c) / members[c]) : Vector(samples.col(random.below(count)));
    }
    settle(centres);
    co_yield Progress{options.phase, static_cast<float>(round + 1) / static_cast<float>(options.rounds)};
  }
  co_return centres;
}

}  // namespace midfea
