#include "cli/data/class_folders.hpp"

#include <algorithm>
#include <map>

#include "cli/data/file_tree.hpp"
#include "cli/data/project.hpp"
#include "cli/data/teachable_machine.hpp"
#include "cli/system/console.hpp"
#include "cli/system/text.hpp"

namespace midfea::cli {
namespace {

constexpr int most_wrappers = 32;

struct Folder {
  std::size_t own_pictures = 0;
  std::size_t nested_pictures = 0;
};

// The folders at the top of a tree, by name.
std::map<std::string, Folder> survey(const std::vector<TreeEntry>& entries) {
  std::map<std::string, Folder> folders;
  for (const TreeEntry& entry : entries) {
    const auto depth = std::ranges::count(entry.name, '/');
    if (depth == 0 || is_litter(entry.name)) continue;
    Folder& folder = folders[entry.top()];
    if (has_picture_extension(entry.name)) ++(depth == 1 ? folder.own_pictures : folder.nested_pictures);
  }
  return folders;
}

// In the order in which a test prefers them.
enum class Part { test, validation, training, none };

// Knows "Train", "val", "test_set", "seg_train", "train2017" and their like.
Part part_of(const std::string& folder) {
  static const std::map<std::string, Part, std::less<>> words{
      {"test", Part::test},         {"testing", Part::test},     {"testset", Part::test},
      {"val", Part::validation},    {"valid", Part::validation}, {"validation", Part::validation},
      {"dev", Part::validation},    {"eval", Part::validation},  {"train", Part::training},
      {"training", Part::training}, {"trainset", Part::training}};
  const std::string name = folded(folder);
  for (std::size_t start = 0, end = 0; start < name.size(); start = end + 1) {
    end = std::min(name.find_first_of("0123456789 _-.", start), name.size());
    const auto word = words.find(std::string_view(name).substr(start, end - start));
    if (word != words.end()) return word->second;
  }
  return Part::none;
}

// The folder to read, if these are the parts of a split. A railway "train" beside "car" and "bus" is a class.
std::optional<std::string> choose_split(const std::map<std::string, Folder>& folders, const DataRequest& request) {
  std::map<Part, std::string> parts;
  bool nested = false;
  for (const auto& [name, folder] : folders) {
    if (folder.own_pictures + folder.nested_pictures == 0) continue;
    parts.emplace(part_of(name), name);
    nested = nested || (part_of(name) != Part::none && folder.nested_pictures > folder.own_pictures);
  }
  const bool others = parts.erase(Part::none) > 0;
  if (parts.size() < 2 || (others && !nested)) return std::nullopt;
  return request.purpose == DataRequest::Purpose::testing ? parts.begin()->second : parts.rbegin()->second;
}

// The one folder that holds everything, as when a folder is zipped or a download is unpacked.
std::optional<std::string> choose_wrapper(const std::vector<TreeEntry>& entries,
                                          const std::map<std::string, Folder>& folders, const DataRequest& request) {
  if (folders.size() != 1) return std::nullopt;
  const auto& [name, folder] = *folders.begin();
  if (std::ranges::count(request.known_labels, composed(name)) > 0) return std::nullopt;
  const bool wraps = folder.own_pictures == 0 || folder.nested_pictures > folder.own_pictures ||
                     std::ranges::any_of(entries, is_teachable_machine_sample, &TreeEntry::name);
  return wraps ? std::optional(name) : std::nullopt;
}

void descend(std::vector<TreeEntry>& entries, const std::string& folder) {
  const std::string prefix = folder + "/";
  std::erase_if(entries,
                [&](const TreeEntry& entry) { return !entry.name.starts_with(prefix) || entry.name == prefix; });
  for (TreeEntry& entry : entries) entry.name.erase(0, prefix.size());
}

// Pictures with no folder above them make one class, named after the folder or the archive that they came in.
std::string own_class_name(const fs::path& path) {
  if (!fs::is_directory(path)) return sample_archive_class(path).value_or(path.stem());
  return (fs::absolute(path) / "").lexically_normal().parent_path().filename();
}

Dataset read_classes(const fs::path& root, std::vector<TreeEntry> entries, bool may_be_one_class) {
  std::erase_if(entries, [](const TreeEntry& entry) { return is_litter(entry.name); });
  Dataset data;
  std::vector<Item> loose;
  std::vector<std::string> ignored;
  for (TreeEntry& entry : entries) {
    const bool in_folder = entry.name.find('/') != std::string::npos;
    if (in_folder && (data.labels.empty() || data.labels.back() != entry.top())) data.labels.push_back(entry.top());
    if (has_picture_extension(entry.name)) {
      (in_folder ? data.items : loose).push_back({.file = std::move(entry.file), .label = entry.top()});
    } else if (in_folder && !entry.name.ends_with('/')) {
      ignored.push_back(entry.name);
    }
  }
  std::ranges::sort(data.labels, natural_less);
  if (!ignored.empty())
    note("Ignored " + counted(ignored.size(), "file") + " of other kinds: " + listed(ignored) + ".");
  if (data.items.empty() && loose.empty()) throw Error(ErrorCode::bad_data, root.string() + " holds no pictures.");
  if (data.items.empty() && may_be_one_class) {
    data = {.items = std::move(loose), .labels = {own_class_name(root)}};
    for (Item& item : data.items) item.label = data.labels[0];
  } else if (data.items.empty()) {
    throw Error(ErrorCode::bad_data, root.string() + " has no class folders. Put each class's pictures in a folder.");
  } else if (!loose.empty()) {
    warn("Ignored " + counted(loose.size(), "picture") + " outside the class folders, such as " + loose[0].file.path);
  }
  return data;
}

}  // namespace

Dataset load_class_folders(const fs::path& path, const DataRequest& request) {
  std::vector<TreeEntry> entries = fs::is_directory(path) ? list_folder(path) : list_archive(path);
  bool is_split = false;
  fs::path root = path;
  for (int depth = 0;; ++depth) {
    if (std::optional<Dataset> project = read_project(root, entries)) return std::move(*project);
    if (std::optional<Dataset> project = read_teachable_machine_project(root, entries)) return std::move(*project);
    open_sample_archives(entries);

    const std::map<std::string, Folder> folders = survey(entries);
    std::optional<std::string> inner = choose_split(folders, request);
    if (inner) {
      is_split = true;
      note(root.string() + " is split for training and testing. Using " + (root / *inner).string() + ".");
    } else {
      inner = choose_wrapper(entries, folders, request);
    }
    if (!inner || depth == most_wrappers) {
      sort_naturally(entries);
      return read_classes(root, std::move(entries), !is_split || request.purpose == DataRequest::Purpose::features);
    }
    descend(entries, *inner);
    root /= *inner;
  }
}

}  // namespace midfea::cli
