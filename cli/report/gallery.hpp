#pragma once

#include <string>
#include <vector>

#include "cli/report/html.hpp"
#include "cli/system/output_file.hpp"
#include "core/features/stage_view.hpp"
#include "core/image/image.hpp"

namespace midfea::cli {

// A folder of numbered pictures, and an index.html that shows them under their captions.
class Gallery {
 public:
  // Makes the folder, and throws if it cannot be written. No input is replaced.
  Gallery(fs::path folder, const std::string& title, std::vector<fs::path> inputs);

  void section(const std::string& heading, const std::string& explanation);
  // The file is named after `name`.
  void add(const std::string& name, const std::string& caption, const Image& image);
  void add(const StageView& view);
  void add(const std::string& name, const Plot& plot);
  // Writes the index, and says on standard output what was saved.
  void finish();

 private:
  fs::path next_path(const std::string& name, const char* extension, const OutputKind& kind);
  void end_section();

  fs::path folder_;
  std::vector<fs::path> inputs_;
  HtmlPage page_;
  std::vector<HtmlPage::Figure> figures_;
  std::size_t count_ = 0;
};

}  // namespace midfea::cli
