#include "cli/data/project.hpp"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "cli/system/console.hpp"
#include "cli/system/text.hpp"

namespace midfea::cli {
namespace {

constexpr int newest_format = 1;

struct Listed {
  std::size_t place = SIZE_MAX;
  std::string burst;
  std::optional<double> value;
};

// Names are composed, because a file system may store the accents of a folder's name either way.
struct Manifest {
  Dataset data;
  std::map<std::string, std::string> class_of_folder;
  std::map<std::string, Listed> samples;
};

Manifest parse_manifest(const SourceFile& file) try {
  const nlohmann::json json = nlohmann::json::parse(as_text(file.read(limits::table_bytes)));
  if (json.at("format").get<double>() > newest_format) {
    throw Error(ErrorCode::bad_data, file.path + " was saved by a newer version of midfea. Upgrade to open it.");
  }
  // By reference: copying a value recurses, and a file can nest deeper than the stack.
  const auto list = [&json](const char* key) -> const nlohmann::json::array_t& {
    static const nlohmann::json::array_t none;
    return json.contains(key) ? json.at(key).get_ref<const nlohmann::json::array_t&>() : none;
  };
  Manifest manifest{.data = {.mirror = json.value("mirror", false)}};
  for (const auto& entry : list("classes")) {
    const std::string& name = manifest.data.labels.emplace_back(entry.at("name").get<std::string>());
    manifest.class_of_folder[composed(entry.at("folder").get<std::string>())] = name;
  }
  for (const auto& entry : list("samples")) {
    Listed& item = manifest.samples[composed(entry.at("path").get<std::string>())];
    item.place = manifest.samples.size();
    if (entry.contains("burst")) item.burst = with_digits(entry.at("burst").get<double>(), 17);
    if (entry.contains("value")) item.value = entry.at("value").get<double>();
    manifest.data.has_values = manifest.data.has_values || item.value;
  }
  return manifest;
} catch (const nlohmann::json::exception&) {
  throw Error(ErrorCode::bad_data, file.path + " is damaged. Without that file, the folders' names are the classes.");
}

}  // namespace

std::optional<Dataset> read_project(const fs::path& root, const std::vector<TreeEntry>& entries) {
  const auto file = std::ranges::find(entries, "midfea.json", &TreeEntry::name);
  if (file == entries.end()) return std::nullopt;
  auto [data, class_of_folder, samples] = parse_manifest(file->file);

  // In the manifest's order, as the package trains.
  std::multimap<std::size_t, const TreeEntry*> pictures;
  for (const TreeEntry& entry : entries) {
    if (is_litter(entry.name) || !has_picture_extension(entry.name)) continue;
    pictures.emplace(samples[composed(entry.name)].place, &entry);
  }
  for (const auto& picture : pictures) {
    const TreeEntry& entry = *picture.second;
    const Listed& listed = samples[composed(entry.name)];
    Item item{.file = entry.file, .value = listed.value, .burst = listed.burst};
    if (data.has_values ? !item.value : entry.top() == entry.name) {
      warn(entry.file.path + (data.has_values ? " has no value in midfea.json." : " is in no class.") + " Skipped.");
      continue;
    }
    if (!data.has_values) {
      const auto [place, is_new] = class_of_folder.emplace(composed(entry.top()), entry.top());
      if (is_new) data.labels.push_back(entry.top());
      item.label = place->second;
    }
    data.items.push_back(std::move(item));
  }
  if (data.items.empty()) throw Error(ErrorCode::bad_data, root.string() + " holds no pictures.");
  if (data.has_values) data.labels.clear();
  return std::move(data);
}

}  // namespace midfea::cli
