#include "cli/data/teachable_machine.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "cli/system/text.hpp"

namespace midfea::cli {
namespace {

constexpr std::string_view sample_mark = "-!-";

// The manifest may hold a publishing token, so no message quotes from it.
void check_project_type(const fs::path& root, const SourceFile& file) {
  const nlohmann::json manifest = nlohmann::json::parse(as_text(file.read(limits::table_bytes)), nullptr, false);
  for (const char* type : {"audio", "pose"}) {
    if (!manifest.contains("type") || manifest["type"] != type) continue;
    throw Error(ErrorCode::bad_data,
                root.string() + " is a Teachable Machine " + type + " project. Only image projects can be used.");
  }
}

bool is_exported_model(const std::vector<TreeEntry>& entries) {
  const auto is_weights = [](const std::string& name) {
    return name == "weights.bin" || name == "model.json" || name == "keras_model.h5" ||
           name.starts_with("model.savedmodel/") || name.ends_with(".tflite");
  };
  return std::ranges::any_of(entries, is_weights, &TreeEntry::name) &&
         std::ranges::none_of(entries, has_picture_extension, &TreeEntry::name);
}

}  // namespace

bool is_teachable_machine_sample(std::string_view name) {
  return name.find(sample_mark) != std::string_view::npos && has_picture_extension(name) &&
         !name.starts_with("__MACOSX/") && !name.starts_with("._");
}

std::optional<Dataset> read_teachable_machine_project(const fs::path& root, const std::vector<TreeEntry>& entries) {
  if (is_exported_model(entries)) {
    throw Error(ErrorCode::bad_data,
                root.string() + " is a model exported from Teachable Machine, and holds no pictures. In Teachable " +
                    "Machine, choose \"Download project as file\" or each class's \"Download Samples\", and use that.");
  }
  const auto manifest = std::ranges::find(entries, "manifest.json", &TreeEntry::name);
  if (manifest == entries.end()) return std::nullopt;
  check_project_type(root, manifest->file);

  Dataset data;
  std::set<std::string> seen;
  for (const TreeEntry& entry : entries) {
    if (!is_teachable_machine_sample(entry.name)) continue;
    const std::string label = entry.name.substr(0, entry.name.rfind(sample_mark));
    if (seen.insert(label).second) data.labels.push_back(label);
    data.items.push_back({.file = entry.file, .label = label});
  }
  return data.items.empty() ? std::nullopt : std::optional(std::move(data));
}

std::optional<std::string> sample_archive_class(const fs::path& path) {
  constexpr std::string_view suffix = "-samples";
  const std::string stem = path.stem();
  const std::size_t end = stem.rfind(suffix);
  if (extension_of(path) != ".zip" || end == std::string::npos || end == 0) return std::nullopt;
  if (stem.find_first_not_of(" ()-0123456789", end + suffix.size()) != std::string::npos) return std::nullopt;
  return stem.substr(0, end);
}

void open_sample_archives(std::vector<TreeEntry>& entries) {
  for (TreeEntry& entry : std::exchange(entries, {})) {
    const std::optional<std::string> label = sample_archive_class(entry.name);
    if (!label || entry.top() != entry.name || entry.file.archive) {
      entries.push_back(std::move(entry));
      continue;
    }
    entries.push_back({*label + "/", entry.file});
    for (TreeEntry& inner : list_archive(entry.file.path)) entries.push_back({*label + "/" + inner.name, inner.file});
  }
}

}  // namespace midfea::cli
