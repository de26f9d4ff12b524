#include "cli/report/html.hpp"

#include "cli/system/glib_text.hpp"
#include "cli/system/text.hpp"

namespace midfea::cli {
namespace {

// outputs::page knows our pages by their policy.
constexpr std::string_view page_head = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }
body { max-width: 64rem; margin: 2rem auto; padding: 0 1rem; }
h1, p, figcaption { overflow-wrap: anywhere; }
h1 { font-size: 1.6rem; }
h2 { font-size: 1.15rem; margin-top: 2.2rem; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .7rem; text-align: right; border-bottom: 1px solid #8884; white-space: nowrap; }
.text { text-align: left; }
.figures { display: flex; flex-wrap: wrap; gap: 1rem; }
figure { margin: 0; display: table; }
figcaption { display: table-caption; caption-side: bottom; font-size: .8rem; }
img, svg { display: block; max-width: 100%; height: auto; }
</style>
)";

std::string element(const std::string& tag, std::string_view text, const std::string& attributes = {}) {
  return "<" + tag + attributes + ">" + escape_html(text) + "</" + tag + ">";
}

}  // namespace

std::string escape_html(std::string_view text) { return take_text(g_markup_escape_text(printable(text).c_str(), -1)); }

HtmlPage::HtmlPage(std::string_view title)
    : html_(std::string(page_head) + element("title", title) + "\n" + element("h1", title) + "\n") {}

void HtmlPage::heading(std::string_view text) { html_ += element("h2", text) + "\n"; }

void HtmlPage::paragraph(std::string_view text) { html_ += element("p", text) + "\n"; }

void HtmlPage::table(const Table& table, const std::vector<std::vector<double>>& shades) {
  html_ += "<div class=\"scroll\"><table>\n";
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    html_ += "<tr>";
    for (std::size_t column = 0; column < table.rows[row].size(); ++column) {
      const bool is_text = column < table.text_columns;
      const double shade = row > 0 && !is_text && !shades.empty() ? shades[row - 1][column - table.text_columns] : 0;
      std::string attributes = is_text ? " class=\"text\"" : "";
      if (shade > 0) attributes = " style=\"background:rgb(40 130 220/" + percent(0.1 + 0.6 * shade) + ")\"";
      html_ += element(row == 0 ? "th" : "td", table.rows[row][column], attributes);
    }
    html_ += "</tr>\n";
  }
  html_ += "</table></div>\n";
}

void HtmlPage::plot(const Plot& plot) { html_ += plot_svg(plot); }

void HtmlPage::figures(const std::vector<Figure>& figures) {
  html_ += "<div class=\"figures\">\n";
  for (const auto& [file, caption] : figures) {
    html_ += "<figure><img alt=\"\" src=\"data:image/";
    html_ += as_text(file).starts_with("\x89PNG") ? "png" : "jpeg";
    html_ += ";base64," + take_text(g_base64_encode(file.data(), file.size())) + "\">";
    html_ += element("figcaption", caption) + "</figure>\n";
  }
  html_ += "</div>\n";
}

}  // namespace midfea::cli
