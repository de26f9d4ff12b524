#include "cli/data/file_tree.hpp"

#include <algorithm>
#include <set>

#include "cli/system/text.hpp"
#include "core/base/error.hpp"
#include "core/layout/paths.hpp"

namespace midfea::cli {
namespace {

class FolderWalk {
 public:
  explicit FolderWalk(const fs::path& root) : root_(root) {
    // A link that leads above the root would bring in its neighbours, such as the test set.
    for (fs::path above = fs::canonical(root); above.has_relative_path();) visited_.insert(above = above.parent_path());
    visited_.insert(fs::canonical(root));
    visit("");
    // Links come last, so that a folder that is reached both ways keeps its real name.
    while (!links_.empty()) enter(links_.extract(links_.begin()).value());
  }

  std::vector<TreeEntry> entries;

 private:
  void enter(const std::string& name) {
    if (!visited_.insert(fs::canonical(root_ / name)).second) return;
    entries.push_back({name + "/", {root_ / name}});
    visit(name + "/");
  }

  void visit(const std::string& prefix) {
    std::error_code error;
    const fs::directory_iterator children(root_ / prefix, error);
    errno = error.value();
    if (error) throw_system_error("read", root_ / prefix);
    for (const fs::directory_entry& child : children) {
      const std::string name = prefix + child.path().filename().string();
      if (layout::is_litter(name)) continue;
      if (!child.is_directory(error)) {
        // A broken link is listed, so that it is named when it cannot be read.
        if (!child.is_other(error)) entries.push_back({name, {child.path()}});
      } else if (layout::is_hidden(name)) {
        entries.push_back({name + "/", {child.path()}});
      } else if (child.is_symlink()) {
        links_.insert(name);
      } else {
        enter(name);
      }
      check_file_count(root_, entries.size());
    }
  }

  fs::path root_;
  std::set<fs::path> visited_;
  std::set<std::string> links_;
};

void sort_naturally(std::vector<TreeEntry>& entries) {
  std::ranges::sort(entries, layout::natural_less, &TreeEntry::name);
}

}  // namespace

std::vector<TreeEntry> list_folder(const fs::path& root) {
  std::vector<TreeEntry> entries = FolderWalk(root).entries;
  sort_naturally(entries);
  return entries;
}

std::vector<TreeEntry> list_archive(const SourceFile& file) {
  const auto archive = std::make_shared<const Archive>(
      file.path, file.archive ? std::optional(file.read(limits::picture_file_bytes)) : std::nullopt);
  std::vector<TreeEntry> entries;
  for (std::size_t entry = 0; entry < archive->names().size(); ++entry) {
    const std::string& name = archive->names()[entry];
    if (!name.empty()) entries.push_back({name, {file.path + "/" + name, archive, entry}});
  }
  return entries;
}

void check_file_count(const fs::path& root, std::size_t count) {
  if (count <= limits::files) return;
  throw Error(ErrorCode::too_large, root.string() + " holds more than " + counted(limits::files, "file") + ".");
}

std::vector<SourceFile> list_pictures(const fs::path& path) {
  std::error_code unreadable;
  const bool folder = fs::is_directory(path, unreadable);
  if (!folder && extension_of(path) != ".zip" && extension_of(path) != ".tm") return {{path}};
  std::vector<TreeEntry> entries = folder ? list_folder(path) : list_archive({path});
  if (!folder) sort_naturally(entries);
  std::vector<SourceFile> pictures;
  for (TreeEntry& entry : entries) {
    if (layout::is_visible_picture(entry.name)) pictures.push_back(std::move(entry.file));
  }
  if (pictures.empty()) throw Error(ErrorCode::bad_data, path.string() + " holds no pictures.");
  return pictures;
}

}  // namespace midfea::cli
