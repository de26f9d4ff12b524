#include "core/layout/teachable_machine.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/layout/paths.hpp"

namespace midfea::layout {
namespace {

constexpr std::string_view samples_suffix = "-samples";
constexpr std::string_view zip_extension = ".zip";

// What the exports hold: for TensorFlow.js, Keras, SavedModel, TensorFlow Lite with Edge TPU, and Arduino.
bool is_model_file(const std::string& path) {
  const std::string name = lower_case(path.substr(path.rfind('/') + 1));
  return name == "model.json" || name == "metadata.json" || name == "weights.bin" || name == "saved_model.pb" ||
         name.ends_with(".h5") || name.ends_with(".tflite") || name.ends_with(".ino");
}

}  // namespace

std::optional<std::string_view> teachable_class(std::string_view path) {
  const std::size_t mark = path.rfind("-!-");
  if (mark == std::string_view::npos || mark == 0 || !has_picture_extension(path)) return std::nullopt;
  if (path.starts_with("__MACOSX/") || path.starts_with("._")) return std::nullopt;
  return path.substr(0, mark);
}

std::optional<std::string> samples_prefix(std::string_view path) {
  const std::string lower = lower_case(path);
  const std::size_t end = lower.rfind(samples_suffix);
  if (!lower.ends_with(zip_extension) || end == std::string::npos || end == 0 || path[end - 1] == '/') return {};
  std::string_view copy = path.substr(end + samples_suffix.size());
  copy.remove_suffix(zip_extension.size());
  if (copy.find_first_not_of(" ()-0123456789") != std::string_view::npos || is_litter(path)) return {};
  return std::string(path.substr(0, end)) + "/" + (copy.empty() ? "" : "copy" + std::string(copy) + " ");
}

std::string class_of_archive(std::string_view file_name) {
  if (const std::optional<std::string> prefix = samples_prefix(file_name)) return prefix->substr(0, prefix->rfind('/'));
  if (lower_case(file_name).ends_with(zip_extension)) file_name.remove_suffix(zip_extension.size());
  return std::string(file_name);
}

void refuse_exported_model(const std::string& name, std::span<const std::string> paths) {
  if (std::ranges::none_of(paths, is_model_file)) return;
  throw Error(ErrorCode::bad_data,
              name + " is a Teachable Machine model export, which holds no pictures. In Teachable Machine, choose " +
                  "\"Download project as file\" from the menu, or \"Download Samples\" on each class, and use that.");
}

void check_project_type(const std::string& name, const std::string& type) {
  if (type != "pose" && type != "audio") return;
  throw Error(ErrorCode::bad_data, name + " is a Teachable Machine " + type + " project. Use an image project, or a " +
                                       "folder of pictures for each class.");
}

}  // namespace midfea::layout
