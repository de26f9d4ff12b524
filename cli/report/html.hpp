#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/report/plot.hpp"
#include "cli/report/table.hpp"
#include "cli/system/files.hpp"

namespace midfea::cli {

std::string escape_html(std::string_view text);

// A page that stands alone and runs no script. Every string that it is given stays text.
class HtmlPage {
 public:
  struct Figure {
    Bytes file;  // PNG or JPEG
    std::string caption;
  };

  explicit HtmlPage(std::string_view title);

  void heading(std::string_view text);
  void paragraph(std::string_view text);
  // `shades`, if given, has a strength from 0 to 1 for each cell below the header and right of the text columns.
  void table(const Table& table, const std::vector<std::vector<double>>& shades = {});
  void plot(const Plot& plot);
  void figures(const std::vector<Figure>& figures);

  const std::string& html() const { return html_; }

 private:
  std::string html_;
};

}  // namespace midfea::cli
