#pragma once

#include <string>
#include <vector>

namespace midfea::cli {

struct Plot {
  struct Axis {
    std::string title;
    bool logarithmic = false;  // points at or below zero are then left out
  };
  struct Point {
    double x = 0;
    double y = 0;
  };
  struct Series {
    std::string name;  // for the legend; may be empty
    std::vector<Point> points;
    bool joined = true;  // a line, or else dots
  };

  Axis x;
  Axis y;
  std::vector<Series> series;
};

// An SVG picture, which can stand in a page or be a file of its own.
std::string plot_svg(const Plot& plot);

}  // namespace midfea::cli
