#include "core/layout/root.hpp"

#include <algorithm>
#include <vector>

#include "core/layout/teachable_machine.hpp"

namespace midfea::layout {
namespace {

constexpr int most_wrappers = 32;

using Parts = std::map<Part, std::string_view>;

void survey(std::span<const std::string> paths, Root& root) {
  root.folders.clear();
  std::optional<std::size_t> teachable_manifest;
  bool any_picture = false;
  bool any_teachable_sample = false;
  for (std::size_t file = 0; file < paths.size(); ++file) {
    if (!paths[file].starts_with(root.path)) continue;
    const std::string_view path = std::string_view(paths[file]).substr(root.path.size());
    if (path == manifest_name) root.manifest = file;
    if (path == teachable_manifest_name) teachable_manifest = file;
    any_teachable_sample = any_teachable_sample || teachable_class(path);
    if (is_litter(path) || is_hidden(path)) continue;
    const bool is_picture = has_picture_extension(path);
    any_picture = any_picture || is_picture;
    const std::string_view top = top_of(path);
    if (top.empty()) continue;

    Folder& folder = root.folders[top];
    const std::string_view inner = top_of(path.substr(top.size() + 1));
    if (!is_picture) {
      folder.other_files += path.ends_with('/') ? 0 : 1;
    } else if (inner.empty()) {
      ++folder.own_pictures;
    } else {
      ++folder.nested_pictures;
      if (!folder.inner.contains(inner)) folder.inner[inner] = part_of(inner);
    }
  }
  if (root.manifest) {
    root.kind = Root::Kind::project;
  } else if (teachable_manifest && (any_teachable_sample || !any_picture)) {
    root.kind = Root::Kind::teachable;
    root.manifest = teachable_manifest;
  }
}

Parts::value_type choose_part(const Parts& parts, const Request& request) {
  return request.purpose == Purpose::testing ? *parts.begin() : *parts.rbegin();
}

// The folder to read, if these are the parts of a split. A railway "train" beside "car" and "bus" is a class.
std::string_view choose_split(const Root& root, const Request& request) {
  Parts parts;
  bool nested = false;
  for (const auto& [name, folder] : root.folders) {
    if (folder.pictures() == 0) continue;
    parts.emplace(part_of(name), name);
    nested = nested || (part_of(name) != Part::none && folder.nested_pictures > folder.own_pictures);
  }
  const bool others = parts.erase(Part::none) > 0;
  return parts.size() < 2 || (others && !nested) ? std::string_view() : choose_part(parts, request).second;
}

// The one folder that holds everything, as when a folder is zipped or a download is unpacked.
std::string_view choose_wrapper(std::span<const std::string> paths, const Root& root, const Request& request) {
  std::vector<std::string_view> candidates;
  for (const auto& [name, folder] : root.folders) {
    if (folder.may_be_class() || root.folders.size() == 1) candidates.push_back(name);
  }
  if (candidates.size() != 1) return {};
  const std::string_view name = candidates[0];
  Root inside{.path = root.path + std::string(name) + "/"};
  survey(paths, inside);
  if (inside.manifest) return name;
  if (std::ranges::count(request.known_classes, name) > 0) return {};
  const Folder& folder = root.folders.at(name);
  const auto branches = [](const auto& entry) { return entry.second.inner.size() > 1; };
  const bool leads_to_classes = folder.inner.size() > 1 || std::ranges::any_of(inside.folders, branches);
  const bool wraps = folder.own_pictures == 0 || (folder.nested_pictures > folder.own_pictures && leads_to_classes);
  return wraps ? name : std::string_view();
}

void choose_inner_split(Root& root, const Request& request) {
  Parts all;
  bool is_split = false;
  for (const auto& [name, folder] : root.folders) {
    Parts own;
    for (const auto& [inner, part] : folder.inner) {
      if (part != Part::none) own.emplace(part, inner);
    }
    is_split = is_split || own.size() > 1;
    all.merge(own);
  }
  if (is_split) std::tie(root.inner, root.inner_name) = choose_part(all, request);
}

}  // namespace

std::string_view top_of(std::string_view path) {
  const std::size_t slash = path.find('/');
  return path.substr(0, slash == std::string_view::npos ? 0 : slash);
}

Root find_root(std::span<const std::string> paths, const Request& request) {
  Root root;
  for (int depth = 0;; ++depth) {
    survey(paths, root);
    if (root.manifest) return root;
    const std::string_view part = choose_split(root, request);
    const std::string_view inner = part.empty() ? choose_wrapper(paths, root, request) : part;
    if (inner.empty() || depth == most_wrappers) break;
    root.is_part = root.is_part || !part.empty();
    root.path.append(inner).append("/");
  }
  choose_inner_split(root, request);
  return root;
}

}  // namespace midfea::layout
