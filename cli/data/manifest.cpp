#include "cli/data/manifest.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/system/text.hpp"
#include "core/base/error.hpp"

namespace midfea::cli {
namespace {

constexpr int newest_format = 1;

Error damaged_manifest(const SourceFile& file) {
  return {ErrorCode::bad_data, file.path + " is damaged. Without that file, the folders' names are the classes."};
}

ProjectManifest parse_manifest(const SourceFile& file, const nlohmann::json& json) try {
  if (json.at("format").get<double>() > newest_format) {
    throw Error(ErrorCode::bad_data, file.path + " was saved by a newer version of midfea. Upgrade to open it.");
  }
  // By reference: copying a value recurses, and a file can nest deeper than the stack.
  const auto list = [&json](const char* key) -> const nlohmann::json::array_t& {
    static const nlohmann::json::array_t none;
    return json.contains(key) ? json.at(key).get_ref<const nlohmann::json::array_t&>() : none;
  };
  ProjectManifest manifest{{}, json.value("recipe", ""), json.value("mirror", false)};
  bool valid = json.at("format") == newest_format;
  for (const auto& entry : list("classes")) {
    manifest.classes.push_back({entry.at("name").get<std::string>(), composed(entry.at("folder").get<std::string>())});
    valid = valid && !manifest.classes.back().name.empty();
  }
  for (const auto& entry : list("samples")) {
    auto& [path, burst, value] = manifest.samples.emplace_back();
    path = composed(entry.at("path").get<std::string>());
    if (entry.contains("burst")) burst = entry.at("burst").get<double>();
    if (entry.contains("value")) value = entry.at("value").get<double>();
    valid = valid && (!burst || *burst == std::trunc(*burst));
  }
  if (!valid) throw damaged_manifest(file);
  return manifest;
} catch (const nlohmann::json::exception&) {
  throw damaged_manifest(file);
}

}  // namespace

// Teachable Machine's may hold a publishing token, so no message quotes from a manifest.
ProjectManifest read_manifest(const SourceFile& file) {
  const nlohmann::json json = nlohmann::json::parse(as_text(file.read(limits::table_bytes)), nullptr, false);
  if (file.path.ends_with(layout::manifest_name)) return parse_manifest(file, json);
  ProjectManifest manifest;
  if (json.contains("type") && json["type"].is_string()) manifest.teachable_type = json["type"].get<std::string>();
  return manifest;
}

}  // namespace midfea::cli
