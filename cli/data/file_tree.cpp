#include "cli/data/file_tree.hpp"

#include <algorithm>
#include <set>

#include "cli/system/text.hpp"
#include "core/base/error.hpp"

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
      if (is_litter(name)) continue;
      if (!child.is_directory(error)) {
        // A broken link is listed, so that it is named when it cannot be read.
        if (!child.is_other(error)) entries.push_back({name, {child.path()}});
      } else if (child.is_symlink()) {
        links_.insert(name);
      } else {
        enter(name);
      }
      if (entries.size() > limits::files) {
        throw Error(ErrorCode::too_large, root_.string() + " holds more than " + counted(limits::files, "file") + ".");
      }
    }
  }

  fs::path root_;
  std::set<fs::path> visited_;
  std::set<std::string> links_;
};

}  // namespace

void sort_naturally(std::vector<TreeEntry>& entries) { std::ranges::sort(entries, natural_less, &TreeEntry::name); }

std::vector<TreeEntry> list_folder(const fs::path& root) {
  std::vector<TreeEntry> entries = FolderWalk(root).entries;
  sort_naturally(entries);
  return entries;
}

std::vector<TreeEntry> list_archive(const fs::path& path) {
  const auto archive = std::make_shared<const Archive>(path);
  std::vector<TreeEntry> entries;
  for (std::size_t entry = 0; entry < archive->names().size(); ++entry) {
    std::string name = archive->names()[entry];
    if (name.starts_with("./")) name.erase(0, 2);
    if (!name.empty() && name != "/") entries.push_back({name, {path.string() + "/" + name, archive, entry}});
  }
  return entries;
}

bool is_litter(std::string_view name) {
  for (std::size_t start = 0; start < name.size();) {
    const std::string_view part = name.substr(start, name.find('/', start) - start);
    // An empty part or ".." is an archive's attempt to reach outside itself.
    if (part.empty() || part[0] == '.') return true;
    for (const char* litter : {"__MACOSX", "Thumbs.db", "desktop.ini", "@eaDir", "$RECYCLE.BIN", "__pycache__"}) {
      if (part == litter) return true;
    }
    start += part.size() + 1;
  }
  return false;
}

std::vector<SourceFile> list_pictures(const fs::path& path) {
  std::error_code unreadable;
  const bool folder = fs::is_directory(path, unreadable);
  if (!folder && extension_of(path) != ".zip" && extension_of(path) != ".tm") return {{path}};
  std::vector<TreeEntry> entries = folder ? list_folder(path) : list_archive(path);
  if (!folder) sort_naturally(entries);
  std::vector<SourceFile> pictures;
  for (TreeEntry& entry : entries) {
    if (!is_litter(entry.name) && has_picture_extension(entry.name)) pictures.push_back(std::move(entry.file));
  }
  if (pictures.empty()) throw Error(ErrorCode::bad_data, path.string() + " holds no pictures.");
  return pictures;
}

}  // namespace midfea::cli
