#include "cli/report/gallery.hpp"

#include <cctype>
#include <utility>

#include "cli/pictures/encode.hpp"
#include "cli/report/drawing.hpp"
#include "cli/system/console.hpp"
#include "cli/system/output_file.hpp"
#include "cli/system/text.hpp"

namespace midfea::cli {

Gallery::Gallery(fs::path folder, const std::string& title, std::vector<fs::path> inputs)
    : folder_(std::move(folder)), inputs_(std::move(inputs)), page_(title) {
  std::error_code error;
  fs::create_directories(folder_, error);
  errno = error.value();
  if (error) throw_system_error("make the folder", folder_);
  check_output(folder_ / "index.html", outputs::page, inputs_);
}

void Gallery::section(const std::string& heading, const std::string& explanation) {
  end_section();
  page_.heading(heading);
  page_.paragraph(explanation);
}

void Gallery::add(const std::string& name, const std::string& caption, const Image& image) {
  figures_.push_back({encode_picture(image, ".png"), caption});
  write_file(next_path(name, ".png", outputs::png), figures_.back().file);
}

void Gallery::add(const StageView& view) {
  if (view.data.empty()) return;
  const std::string name = view.stream.empty() ? view.name : view.stream + ": " + view.name;
  const int maps = view.kind == StageView::Kind::picture ? 1 : view.channels;
  const std::string size = std::to_string(view.width) + "×" + std::to_string(view.height);
  add(name, name + " (" + (maps > 1 ? std::to_string(maps) + " of " : "") + size + ")", draw_maps(view));
}

void Gallery::add(const std::string& name, const Plot& plot) {
  end_section();
  page_.plot(plot);
  write_file(next_path(name, ".svg", outputs::svg), plot_svg(plot));
}

void Gallery::finish() {
  end_section();
  write_file(folder_ / "index.html", page_.html());
  print("Saved " + counted(count_, "picture") + ". Open " + printable((folder_ / "index.html").string()) + "\n");
}

// Names come from the model's file, so only letters and digits reach the path.
fs::path Gallery::next_path(const std::string& name, const char* extension, const OutputKind& kind) {
  std::string stem = std::to_string(1000 + ++count_).substr(1) + "-";
  for (const unsigned char character : name.substr(0, 80)) {
    if (character < 128 && std::isalnum(character) != 0) {
      stem += static_cast<char>(std::tolower(character));
    } else if (!stem.ends_with('-')) {
      stem += '-';
    }
  }
  if (stem.ends_with('-')) stem.pop_back();
  fs::path path = folder_ / (stem + extension);
  check_output(path, kind, inputs_);
  return path;
}

void Gallery::end_section() {
  if (!figures_.empty()) page_.figures(std::exchange(figures_, {}));
}

}  // namespace midfea::cli
