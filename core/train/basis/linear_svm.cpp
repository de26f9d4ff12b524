#include "core/train/basis/linear_svm.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace midfea {
namespace {

constexpr const char* phase = "training the classifier";
constexpr int most_sweeps = 60;
constexpr int epochs_before_validation = 4;
constexpr int epochs_after_validation = 2;

Vector costs_without(const Examples& examples, Vector costs, int fold) {
  for (int i = 0; i < examples.size(); ++i) {
    if (examples[i].placement.fold() == fold) costs[i] = 0;
  }
  return costs;
}

class BatchDescent {
 public:
  explicit BatchDescent(const LinearTask& task)
      : task_(task),
        random_(task.seed),
        directions_(task.space.no_directions(task.set.outputs())),
        duals_(Matrix::Zero(task.set.examples.size(), task.set.outputs())) {}

  const FeatureSpace::Directions& directions() const { return directions_; }

  Matrix scores(std::span<const Row> rows) const {
    format::BasisSpec basis{.scores = static_cast<std::uint32_t>(task_.set.outputs())};
    task_.space.quantise(directions_, basis);
    return project_rows(basis, task_.space.blocks(), rows, task_.host);
  }

  Task<> epoch(const Vector& costs, int number) {
    std::vector<int> order = random_.permutation(costs.size());
    std::erase_if(order, [&](int row) { return costs[row] == 0; });
    // Rounding the directions for a batch costs as much as scoring a few dozen rows.
    const std::size_t batch = std::clamp(4 * task_.set.outputs(), 48, 240);
    for (std::size_t first = 0; first < order.size(); first += batch) {
      const auto rest = std::span(order).subspan(first, std::min(batch, order.size() - first));
      descend({rest.begin(), rest.end()}, costs);
      const float done = static_cast<float>(number) + static_cast<float>(first) / static_cast<float>(order.size());
      co_yield Progress{phase, done / (epochs_before_validation + epochs_after_validation)};
    }
  }

 private:
  void descend(const std::vector<int>& batch, const Vector& costs) {
    const Examples examples = pick(task_.set.examples, batch);
    const Matrix targets = task_.set.targets(examples), batch_scores = scores(rows_of(examples)).transpose();
    // Most rows are soon beyond the margin of every class, and need no more work.
    std::vector<int> open, open_rows;
    for (int i = 0; i < batch.size(); ++i) {
      const bool settled = task_.loss == Loss::squared_hinge && duals_.row(batch[i]).isZero(0) &&
                           targets.row(i).cwiseProduct(batch_scores.row(i)).minCoeff() >= 1;
      if (settled) continue;
      open.push_back(i);
      open_rows.push_back(batch[i]);
    }
    if (open.empty()) return;

    const std::vector<Row> rows = rows_of(pick(examples, open));
    Similarities similarities(task_.space.blocks());
    similarities.cover(rows, true, task_.host).finish();
    Matrix gram = similarities.gram(rows, task_.space.weights());
    task_.space.centre(gram, task_.space.likenesses(rows));

    using Eigen::placeholders::all;
    DualProblem problem(task_.loss, targets(open, all), costs(open_rows));
    problem.scores = batch_scores(open, all);
    problem.duals = duals_(open_rows, all);
    for (int sweep = 0; sweep < 4; ++sweep) problem.sweep(gram, random_);
    task_.space.add(directions_, rows, problem.duals - duals_(open_rows, all));
    duals_(open_rows, all) = problem.duals;
  }

  const LinearTask& task_;
  Random random_;
  FeatureSpace::Directions directions_;
  Matrix duals_;
};

Task<Discriminants> fit_in_span(const LinearTask& task) {
  const Examples& examples = task.set.examples;
  Matrix gram = task.similarities->gram(rows_of(examples), task.space.weights());
  // A problem for each fold, and a last one that holds nothing out.
  std::vector<DualProblem> problems;
  problems.reserve(fold_count + 1);
  for (int fold = 0; fold <= fold_count; ++fold) {
    problems.emplace_back(task.loss, task.set.targets(examples), costs_without(examples, task.costs, fold));
  }
  task.space.centre(gram, gram.rowwise().mean());

  std::vector<float> remaining(problems.size(), 1);
  for (int sweep = 0; sweep < most_sweeps && std::ranges::max(remaining) > dual_tolerance; ++sweep) {
    task.host.parallel_for(problems.size(), [&](std::size_t p) {
      Random random(task.seed, sweep);
      if (remaining[p] > dual_tolerance) remaining[p] = problems[p].sweep(gram, random);
    });
    co_yield Progress{phase, 1 - std::pow(0.85F, static_cast<float>(sweep))};
  }

  Discriminants result{task.space.no_directions(task.set.outputs()), examples,
                       Matrix(task.set.outputs(), examples.size())};
  task.space.add(result.directions, rows_of(examples), problems.back().duals);
  for (int i = 0; i < examples.size(); ++i) {
    const int fold = examples[i].placement.fold() < 0 ? fold_count : examples[i].placement.fold();
    result.scores.col(i) = problems[fold].scores.row(i);
  }
  co_return result;
}

Task<Discriminants> fit_in_batches(const LinearTask& task) {
  const Examples& examples = task.set.examples;
  const Vector early_costs = costs_without(examples, task.costs, 0);
  BatchDescent descent(task);
  for (int epoch = 0; epoch < epochs_before_validation; ++epoch) co_await descent.epoch(early_costs, epoch);

  Discriminants result;
  std::ranges::copy_if(examples, std::back_inserter(result.held_out),
                       [](const Example& example) { return example.placement.fold() <= 0; });
  result.scores = descent.scores(rows_of(result.held_out));

  for (int epoch = 0; epoch < epochs_after_validation; ++epoch) {
    co_await descent.epoch(task.costs, epochs_before_validation + epoch);
  }
  result.directions = descent.directions();
  co_return result;
}

}  // namespace

Task<Discriminants> fit_discriminants(const LinearTask& task) {
  return task.similarities != nullptr ? fit_in_span(task) : fit_in_batches(task);
}

}  // namespace midfea
