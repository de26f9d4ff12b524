#include "cli/data/class_folders.hpp"

#include <map>
#include <utility>

#include "cli/data/file_tree.hpp"
#include "cli/data/manifest.hpp"
#include "cli/system/console.hpp"
#include "cli/system/text.hpp"
#include "core/layout/teachable_machine.hpp"

namespace midfea::cli {
namespace {

// With each of Teachable Machine's samples downloads as a class folder.
std::vector<TreeEntry> list_files(const fs::path& path) {
  std::vector<TreeEntry> entries;
  for (TreeEntry& entry : fs::is_directory(path) ? list_folder(path) : list_archive({path})) {
    if (const std::optional<std::string> prefix = layout::samples_prefix(entry.name)) {
      for (TreeEntry& inner : list_archive(entry.file))
        entries.push_back({*prefix + inner.name, std::move(inner.file)});
    } else {
      entries.push_back(std::move(entry));
    }
    check_file_count(path, entries.size());
  }
  return entries;
}

std::string own_class_name(const fs::path& path) {
  if (!fs::is_directory(path)) return layout::class_of_archive(path.filename().string());
  return (fs::absolute(path) / "").lexically_normal().parent_path().filename();
}

// Gives the number of pictures that are missing.
std::size_t report_skipped(const fs::path& path, const layout::Layout& found) {
  using Cause = layout::Layout::Skipped::Cause;
  if (!found.part.empty()) {
    note(path.string() + " is split for training and testing. Using " + (path / found.part).string() + ".");
  }
  std::map<std::pair<Cause, std::string>, std::vector<std::string>> groups;
  for (const auto& [name, cause, reason] : found.skipped) {
    if (cause != Cause::other_part) groups[{cause, reason}].push_back(name);
  }
  std::size_t missing = 0;
  for (const auto& [why, names] : groups) {
    (why.first == Cause::other_kind ? note
                                    : warn)("Skipped " + listed(names) + " in " + path.string() + ". " + why.second);
    if (why.first == Cause::missing) missing += names.size();
  }
  return missing;
}

}  // namespace

Dataset load_class_folders(const fs::path& path, const DataRequest& request) {
  std::vector<TreeEntry> entries = list_files(path);
  std::vector<std::string> paths;
  for (const TreeEntry& entry : entries) paths.push_back(composed(entry.name));
  const layout::Request wanted{path.string(), own_class_name(path), request.purpose, request.known_labels};
  const std::optional<std::size_t> manifest_file = layout::find_manifest(paths, wanted);
  const ProjectManifest manifest = manifest_file ? read_manifest(entries[*manifest_file].file) : ProjectManifest();
  const layout::Layout found = layout::read_layout(paths, wanted, manifest);

  Dataset data{.labels = found.classes, .recipe = manifest.recipe, .mirror = manifest.mirror};
  data.missing = report_skipped(path, found);
  for (const auto& [file, label, burst, value] : found.samples) {
    data.items.push_back({std::move(entries[file].file), label, value, burst ? with_digits(*burst, 17) : ""});
    data.has_values = value.has_value();
  }
  if (data.items.empty()) throw Error(ErrorCode::bad_data, path.string() + " holds no pictures.");
  return data;
}

}  // namespace midfea::cli
