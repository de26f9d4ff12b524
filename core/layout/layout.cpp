#include "core/layout/layout.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "core/base/error.hpp"
#include "core/layout/root.hpp"
#include "core/layout/teachable_machine.hpp"

namespace midfea::layout {
namespace {

using Cause = Layout::Skipped::Cause;

class Lister {
 public:
  Lister(std::span<const std::string> paths, const Request& request, const Manifest& manifest)
      : paths_(paths), request_(request), manifest_(manifest), root_(find_root(paths, request)) {
    for (const auto& [name, folder] : manifest.classes) class_of_folder_.emplace(folder, name);
    for (const Manifest::Sample& sample : manifest.samples) {
      listed_.emplace(sample.path, &sample - manifest.samples.data());
      has_values_ = has_values_ || sample.value;
    }
    if (root_.inner != Part::none) {
      layout_.part = root_.path + "*/" + std::string(root_.inner_name) + "/";
    } else if (root_.is_part) {
      layout_.part = root_.path;
    }
  }

  Layout list() && {
    if (root_.kind == Root::Kind::teachable) {
      list_teachable_project();
    } else {
      list_folders();
    }
    if (layout_.samples.empty() && root_.kind != Root::Kind::project) refuse_empty();
    return std::move(layout_);
  }

 private:
  // Empty for a file outside the root.
  std::string_view inside(std::size_t file) const {
    const std::string_view path = paths_[file];
    return path.starts_with(root_.path) ? path.substr(root_.path.size()) : std::string_view();
  }

  std::string root_name() const {
    return root_.path.empty() ? request_.name : request_.name + "/" + root_.path.substr(0, root_.path.size() - 1);
  }

  void skip(std::string path, Cause cause, std::string reason) {
    layout_.skipped.push_back({std::move(path), cause, std::move(reason)});
  }

  void add_class(std::string_view name) {
    if (classes_.emplace(name).second) layout_.classes.emplace_back(name);
  }

  std::string class_of(std::string_view folder) const {
    const auto named = class_of_folder_.find(folder);
    return std::string(named == class_of_folder_.end() ? folder : named->second);
  }

  // Its order of classes is that of the archive.
  void list_teachable_project() {
    check_project_type(root_name(), manifest_.teachable_type);
    for (std::size_t file = 0; file < paths_.size(); ++file) {
      if (const std::optional<std::string_view> label = teachable_class(inside(file))) {
        add_class(*label);
        layout_.samples.push_back({file, std::string(*label)});
      } else if (is_visible_picture(paths_[file])) {
        skip(paths_[file], Cause::misplaced, "Its name has no class, as those of a Teachable Machine project do.");
      }
    }
  }

  void list_folders() {
    std::vector<std::size_t> order(paths_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, natural_less, [&](std::size_t file) -> std::string_view { return paths_[file]; });
    std::ranges::stable_sort(order, {}, [&](std::size_t file) { return place_in_manifest(file); });

    const bool any_in_folders =
        std::ranges::any_of(root_.folders, [](auto& entry) { return entry.second.pictures() > 0; });
    if (!any_in_folders && root_.kind == Root::Kind::folders) {
      name_loose_class();
    } else if (!has_values_) {
      list_classes();
    }
    std::set<std::string_view> present;
    for (const std::size_t file : order) {
      if (is_visible_picture(paths_[file])) {
        place_picture(file);
        present.insert(inside(file));
      } else {
        name_other(file);
      }
    }
    for (const Manifest::Sample& sample : manifest_.samples) {
      if (!present.insert(sample.path).second) continue;
      skip(root_.path + sample.path, Cause::missing, "It is listed in midfea.json, but is missing.");
    }
  }

  void name_loose_class() {
    if (root_.is_part && request_.purpose != Purpose::features) {
      throw Error(ErrorCode::bad_data, root_name() + " has no class folders. Put each class's pictures in a folder.");
    }
    const std::string name = root_name();
    loose_class_ = root_.path.empty() ? request_.own_class : name.substr(name.rfind('/') + 1);
    add_class(*loose_class_);
  }

  void list_classes() {
    for (const Manifest::Class& each : manifest_.classes) add_class(each.name);
    std::vector<std::string_view> names;
    for (const auto& [name, folder] : root_.folders) names.push_back(name);
    std::ranges::sort(names, natural_less);
    for (const std::string_view name : names) {
      if (root_.folders.at(name).may_be_class() || class_of_folder_.contains(name)) {
        add_class(class_of(name));
      } else {
        skip(root_.path + std::string(name) + "/", Cause::misplaced, "It holds no pictures, so it is not a class.");
      }
    }
  }

  std::size_t place_in_manifest(std::size_t file) const {
    const auto place = listed_.find(inside(file));
    return place == listed_.end() ? manifest_.samples.size() : place->second;
  }

  // Pictures that a class keeps outside its parts are for training.
  bool is_in_other_part(std::string_view path) const {
    if (path.empty()) return root_.is_part;
    if (root_.inner == Part::none || top_of(path).empty()) return false;
    const Part part = part_of(top_of(path.substr(top_of(path).size() + 1)));
    return part == Part::none ? request_.purpose == Purpose::testing : part != root_.inner;
  }

  void place_picture(std::size_t file) {
    const std::string_view path = inside(file);
    const std::size_t place = place_in_manifest(file);
    Layout::Sample sample{file};
    if (place < manifest_.samples.size()) {
      sample.burst = manifest_.samples[place].burst;
      sample.value = manifest_.samples[place].value;
    }
    if (is_in_other_part(path)) {
      return skip(paths_[file], Cause::other_part, "The data is split, and only " + layout_.part + " is used.");
    }
    if (has_values_) {
      if (!sample.value) return skip(paths_[file], Cause::misplaced, "It has no value in midfea.json.");
    } else if (!top_of(path).empty()) {
      sample.label = class_of(top_of(path));
    } else if (loose_class_ && !path.empty()) {
      sample.label = *loose_class_;
    } else {
      return skip(paths_[file], Cause::misplaced, "It is in no class folder.");
    }
    layout_.samples.push_back(std::move(sample));
  }

  void name_other(std::size_t file) {
    const std::string& path = paths_[file];
    if (path.empty() || is_litter(path) || file == root_.manifest) return;
    const std::string_view top = top_of(inside(file));
    if (is_hidden(top)) {
      if (!hidden_.insert(top).second) return;
      skip(root_.path + std::string(top) + "/", Cause::misplaced, "It is hidden. To make it a class, rename it.");
    } else if (!is_hidden(path) && !path.ends_with('/')) {
      skip(path, Cause::other_kind, "It is not a picture.");
    }
  }

  [[noreturn]] void refuse_empty() const {
    refuse_exported_model(request_.name, paths_);
    throw Error(ErrorCode::bad_data, root_name() + " holds no pictures" +
                                         (hidden_.empty() ? "" : " outside hidden folders") +
                                         ". It should have a folder of them for each class.");
  }

  std::span<const std::string> paths_;
  const Request& request_;
  const Manifest& manifest_;
  Root root_;
  std::map<std::string_view, std::string_view> class_of_folder_;
  std::map<std::string_view, std::size_t> listed_;
  bool has_values_ = false;
  std::optional<std::string> loose_class_;
  std::set<std::string, std::less<>> classes_;
  std::set<std::string_view> hidden_;
  Layout layout_;
};

}  // namespace

std::optional<std::size_t> find_manifest(std::span<const std::string> paths, const Request& request) {
  return find_root(paths, request).manifest;
}

Layout read_layout(std::span<const std::string> paths, const Request& request, const Manifest& manifest) {
  return Lister(paths, request, manifest).list();
}

}  // namespace midfea::layout
