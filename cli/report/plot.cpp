#include "cli/report/plot.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "cli/report/html.hpp"
#include "cli/system/text.hpp"

namespace midfea::cli {
namespace {

constexpr double left = 70;
constexpr double right = 620;
constexpr double top = 20;
constexpr double bottom = 350;
constexpr std::array colours{"#2882dc", "#e0702a", "#2a9d62", "#b0489c", "#8a8a8a"};

// An axis that starts and ends on round numbers, and the pixels that it spans.
class Scale {
 public:
  Scale(const Plot& plot, Plot::Axis Plot::* axis, double Plot::Point::* coordinate, double from, double to)
      : logarithmic_((plot.*axis).logarithmic), from_(from), to_(to) {
    for (const auto& series : plot.series) {
      for (const auto& point : series.points) {
        const double value = transformed(point.*coordinate);
        if (!std::isfinite(value)) continue;
        low_ = std::min(low_, value);
        high_ = std::max(high_, value);
      }
    }
    if (low_ > high_) low_ = high_ = 0;
    const double rough = high_ > low_ ? (high_ - low_) / 8 : 1;
    step_ = std::pow(10, std::ceil(std::log10(rough)));
    step_ /= rough <= step_ / 5 ? 5 : rough <= step_ / 2 ? 2 : 1;
    if (logarithmic_) step_ = std::max(step_, 1.0);
    low_ = std::floor(low_ / step_) * step_;
    steps_ = std::max(1, static_cast<int>(std::ceil((high_ - low_) / step_)));
  }

  double pixel(double value) const { return from_ + (to_ - from_) * (transformed(value) - low_) / (steps_ * step_); }

  std::vector<double> ticks() const {
    std::vector<double> values;
    for (int i = 0; i <= steps_; ++i) {
      const double tick = (std::round(low_ / step_) + i) * step_;
      values.push_back(logarithmic_ ? std::pow(10, tick) : tick);
    }
    return values;
  }

 private:
  double transformed(double value) const { return logarithmic_ ? std::log10(value) : value; }

  bool logarithmic_;
  double from_;
  double to_;
  double low_ = std::numeric_limits<double>::max();
  double high_ = std::numeric_limits<double>::lowest();
  double step_ = 1;
  int steps_ = 1;
};

std::string position(double x, double y) { return with_decimals(x, 1) + " " + with_decimals(y, 1); }

std::string label(double x, double y, const std::string& text, const std::string& style, const char* turn = "") {
  return "<text transform=\"translate(" + position(x, y) + ")" + turn + "\" style=\"" + style + "\">" +
         escape_html(text) + "</text>\n";
}

std::string path(const std::string& steps, const std::string& colour, int width) {
  return R"(<path fill="none" stroke-linecap="round" stroke-linejoin="round" stroke=")" + colour +
         "\" stroke-width=\"" + std::to_string(width) + "\" d=\"" + steps + "\"/>\n";
}

}  // namespace

std::string plot_svg(const Plot& plot) {
  const Scale x(plot, &Plot::x, &Plot::Point::x, left, right);
  const Scale y(plot, &Plot::y, &Plot::Point::y, bottom, top);
  std::string svg = R"(<svg xmlns="http://www.w3.org/2000/svg" width="640" height="400" viewBox="0 0 640 400" )"
                    R"(role="img" fill="currentColor" font-family="sans-serif" font-size="13">)";
  for (const double tick : x.ticks()) {
    svg += path("M" + position(x.pixel(tick), top) + "L" + position(x.pixel(tick), bottom), "#8884", 1);
    svg += label(x.pixel(tick), bottom + 18, with_digits(tick, 6), "text-anchor:middle");
  }
  for (const double tick : y.ticks()) {
    svg += path("M" + position(left, y.pixel(tick)) + "L" + position(right, y.pixel(tick)), "#8884", 1);
    svg += label(left - 8, y.pixel(tick) + 4, with_digits(tick, 6), "text-anchor:end");
  }
  svg += label((left + right) / 2, bottom + 42, plot.x.title, "text-anchor:middle");
  svg += label(14, (top + bottom) / 2, plot.y.title, "text-anchor:middle", " rotate(-90)");

  for (std::size_t index = 0; index < plot.series.size(); ++index) {
    const Plot::Series& series = plot.series[index];
    const std::string colour = colours[index % colours.size()];
    std::string steps;
    for (const auto& point : series.points) {
      if (!std::isfinite(x.pixel(point.x)) || !std::isfinite(y.pixel(point.y))) continue;
      const bool continues = series.joined && !steps.empty();
      steps += (continues ? "L" : "M") + position(x.pixel(point.x), y.pixel(point.y)) + (continues ? "" : "h0");
    }
    svg += path(steps, series.joined ? colour : colour + "99", series.joined ? 2 : 6);
    svg += label(right - 8, top + 18 * static_cast<double>(index + 1), series.name, "text-anchor:end;fill:" + colour);
  }
  return svg + "</svg>\n";
}

}  // namespace midfea::cli
