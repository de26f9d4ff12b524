#include "cli/report/score_tables.hpp"

#include <algorithm>
#include <tuple>

#include "cli/system/text.hpp"

namespace midfea::cli {
namespace {

constexpr std::size_t terminal_columns = 120;

std::string percent_or_dash(std::optional<double> fraction) { return fraction ? percent(*fraction) : "-"; }

std::string confusion_text(std::span<const std::string> labels, const Confusion& confusion) {
  if (labels.size() <= terminal_columns / 4) {
    Table matrix = confusion_matrix(labels, confusion);
    if (table_text(matrix).find('\n') <= terminal_columns) return table_text(matrix);
    for (std::size_t i = 1; i <= labels.size(); ++i) {
      matrix.rows[0][i] = std::to_string(i);
      matrix.rows[i][0] = std::to_string(i) + " " + labels[i - 1];
    }
    return table_text(matrix);
  }
  const Table list = commonest_confusions(labels, confusion);
  return list.rows.size() > 1 ? table_text(list) : "No class was taken for another.\n";
}

}  // namespace

Table figure_table(const Scores& scores) {
  Table table{{{"Samples", std::to_string(scores.samples)}}};
  for (const Figure& figure : scores.figures) {
    const auto spell = [&](double value) { return figure.is_fraction ? percent(value) : with_digits(value, 4); };
    table.rows.push_back({figure.name, spell(figure.value)});
    if (figure.spread) table.rows.back().push_back("± " + spell(*figure.spread));
  }
  return table;
}

Table class_table(const Scores& scores) {
  Table table{{{"Class", "Samples", "Accuracy"}}};
  const bool with_unknown = std::ranges::any_of(scores.classes, [](const auto& row) { return !!row.unknown_rate; });
  if (with_unknown) table.rows[0].emplace_back("Unknown");
  const auto add = [&](const ClassScore& row, const char* remark) {
    table.rows.push_back({row.label + remark, std::to_string(row.samples), percent_or_dash(row.accuracy)});
    if (with_unknown) table.rows.back().push_back(percent_or_dash(row.unknown_rate));
  };
  for (const ClassScore& row : scores.classes) add(row, "");
  for (const ClassScore& row : scores.new_classes) add(row, " (not in the model)");
  return table;
}

Table confusion_matrix(std::span<const std::string> labels, const Confusion& confusion) {
  Table table{{{"True \\ predicted"}}};
  for (int truth = 0; truth < confusion.classes(); ++truth) {
    table.rows[0].push_back(labels[truth]);
    auto& row = table.rows.emplace_back(1, labels[truth]);
    for (int predicted = 0; predicted < confusion.classes(); ++predicted) {
      row.push_back(std::to_string(confusion.count(truth, predicted)));
    }
  }
  return table;
}

Table commonest_confusions(std::span<const std::string> labels, const Confusion& confusion) {
  std::vector<std::tuple<int, int, int>> pairs;
  for (int truth = 0; truth < confusion.classes(); ++truth) {
    for (int predicted = 0; predicted < confusion.classes(); ++predicted) {
      const int count = confusion.count(truth, predicted);
      if (truth != predicted && count > 0) pairs.emplace_back(-count, truth, predicted);
    }
  }
  std::ranges::sort(pairs);
  pairs.resize(std::min<std::size_t>(pairs.size(), 15));
  Table table{{{"Commonest confusions", "Taken for", "Times"}}, 2};
  for (const auto& [negated, truth, predicted] : pairs) {
    table.rows.push_back({labels[truth], labels[predicted], std::to_string(-negated)});
  }
  return table;
}

std::string scores_text(std::span<const std::string> labels, const Scores& scores) {
  std::string figures = table_text(figure_table(scores));
  if (labels.empty()) return figures;
  return table_text(class_table(scores)) + "\n" + confusion_text(labels, scores.confusion) + "\n" + figures;
}

}  // namespace midfea::cli
