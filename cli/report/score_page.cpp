#include "cli/report/score_page.hpp"

#include <algorithm>
#include <cmath>

#include "cli/pictures/encode.hpp"
#include "cli/report/html.hpp"
#include "cli/report/score_tables.hpp"
#include "cli/system/text.hpp"
#include "cli/system/threads.hpp"
#include "core/image/resampler.hpp"

namespace midfea::cli {
namespace {

constexpr std::size_t most_matrix_classes = 128;
constexpr std::size_t most_mistakes = 60;
constexpr std::size_t most_dots = 5000;

Bytes thumbnail(const SourceFile& file) {
  constexpr int side = 160;
  const Picture picture = file.picture(side);
  const int longest = std::max(picture.width, picture.height);
  Image small;
  Resampler().resample(picture.view(), {0, 0, static_cast<float>(picture.width), static_cast<float>(picture.height)},
                       std::max(1, picture.width * side / longest), std::max(1, picture.height * side / longest),
                       small);
  return encode_picture(small, ".jpg");
}

void add_confusion(HtmlPage& page, const Evaluation& evaluation, const Confusion& confusion) {
  page.heading("Confusion");
  if (evaluation.labels.size() > most_matrix_classes) {
    page.table(commonest_confusions(evaluation.labels, confusion));
    return;
  }
  std::vector<std::vector<double>> shades(confusion.classes());
  for (int truth = 0; truth < confusion.classes(); ++truth) {
    const double total = std::max(1, confusion.total(truth));
    for (int predicted = 0; predicted < confusion.classes(); ++predicted) {
      shades[truth].push_back(confusion.count(truth, predicted) / total);
    }
  }
  page.table(confusion_matrix(evaluation.labels, confusion), shades);
}

void add_scatter(HtmlPage& page, const std::vector<Outcome>& outcomes) {
  Plot::Series dots{.joined = false};
  for (std::size_t i = 0; i < outcomes.size(); i += 1 + outcomes.size() / most_dots) {
    dots.points.push_back({outcomes[i].item->value.value_or(0), outcomes[i].value});
  }
  const auto [low, high] = std::ranges::minmax(dots.points, {}, &Plot::Point::x);
  page.heading("Predicted against true values");
  page.plot({{"True"}, {"Predicted"}, {dots, {"", {{low.x, low.x}, {high.x, high.x}}}}});
}

void add_mistakes(HtmlPage& page, const Evaluation& evaluation, bool has_pictures) {
  const bool regression = evaluation.is_regression();
  std::vector<Outcome> mistakes = evaluation.outcomes;
  std::erase_if(mistakes, [&](const Outcome& outcome) {
    return !regression && (outcome.truth == outcome.predicted || outcome.truth >= std::ssize(evaluation.labels));
  });
  if (mistakes.empty()) return;
  std::ranges::stable_sort(mistakes, std::greater(), [&](const Outcome& outcome) {
    return regression ? std::abs(outcome.error()) : outcome.confidence;
  });
  mistakes.resize(std::min(mistakes.size(), most_mistakes));
  page.heading(regression ? "Largest errors" : "Most confident mistakes");

  const auto verdict = [&](const Outcome& outcome) {
    const auto spell = [&](double value) { return within_range(value, outcome.error(), 3); };
    return regression ? spell(outcome.item->value.value_or(0)) + ", taken for " + spell(outcome.value)
                      : evaluation.labels[outcome.truth] + ", taken for " + evaluation.labels[outcome.predicted] +
                            " (" + percent(outcome.confidence) + ")";
  };
  if (!has_pictures) {
    Table table{{{"Sample", "Mistake"}}, 2};
    for (const Outcome& outcome : mistakes) table.rows.push_back({outcome.item->file.path, verdict(outcome)});
    page.table(table);
    return;
  }
  std::vector<HtmlPage::Figure> figures(mistakes.size());
  parallel_host().parallel_for(mistakes.size(), [&](std::size_t i) {
    const SourceFile& file = mistakes[i].item->file;
    figures[i] = {thumbnail(file), fs::path(file.path).filename().string() + ": " + verdict(mistakes[i])};
  });
  page.figures(figures);
}

}  // namespace

std::string scores_page(const std::string& title, const Evaluation& evaluation, const Scores& scores,
                        bool has_pictures) {
  HtmlPage page(title);
  page.table(figure_table(scores));
  if (evaluation.skipped > 0) page.paragraph(counted(evaluation.skipped, "picture") + " could not be read.");
  if (evaluation.is_regression()) {
    add_scatter(page, evaluation.outcomes);
  } else {
    page.heading("Classes");
    page.table(class_table(scores));
    add_confusion(page, evaluation, scores.confusion);
  }
  add_mistakes(page, evaluation, has_pictures);
  return page.html();
}

}  // namespace midfea::cli
