#include "core/layout/layout.hpp"

#include <optional>
#include <string>
#include <vector>

#include "core/layout/paths.hpp"
#include "core/layout/teachable_machine.hpp"
#include "wasm/bindings/common.hpp"

namespace midfea::bindings {
namespace {

using emscripten::val;
using emscripten::vecFromJSArray;
using layout::Layout;
using layout::Manifest;

EMSCRIPTEN_DECLARE_VAL_TYPE(WrittenPaths);
EMSCRIPTEN_DECLARE_VAL_TYPE(ParsedManifest);
EMSCRIPTEN_DECLARE_VAL_TYPE(Listing);

std::optional<double> number(const val& value) {
  return value.isNumber() ? std::optional(value.as<double>()) : std::nullopt;
}
val number(std::optional<double> value) { return value ? val(*value) : val::undefined(); }

Strings tidy_paths(const WrittenPaths& paths) {
  return Strings(val::array(layout::tidy_paths(vecFromJSArray<layout::WrittenPath>(paths))));
}

std::string samples_prefix(const std::string& path) { return layout::samples_prefix(path).value_or(""); }

void refuse_exported_model(const std::string& name) { layout::refuse_exported_model(name, {&name, 1}); }

int find_manifest(const Strings& paths) {
  const std::optional<std::size_t> file = layout::find_manifest(vecFromJSArray<std::string>(paths), {});
  return file ? static_cast<int>(*file) : -1;
}

Manifest manifest_of(const ParsedManifest& parsed) {
  Manifest manifest{.classes = vecFromJSArray<Manifest::Class>(parsed["classes"]),
                    .teachable_type = parsed["teachableType"].as<std::string>()};
  for (const val& sample : vecFromJSArray<val>(parsed["samples"])) {
    manifest.samples.push_back({sample["path"].as<std::string>(), number(sample["burst"]), number(sample["value"])});
  }
  return manifest;
}

Listing read_layout(const Strings& paths, const std::string& file_name, const ParsedManifest& manifest) {
  const std::string own_class = layout::class_of_archive(file_name);
  const layout::Request request{file_name.empty() ? "The project" : file_name,
                                own_class.empty() ? "samples" : own_class};
  const Layout found = layout::read_layout(vecFromJSArray<std::string>(paths), request, manifest_of(manifest));
  val samples = val::array();
  for (const auto& [file, label, burst, value] : found.samples) {
    val sample = val::object();
    sample.set("file", static_cast<int>(file));
    sample.set("target", value ? val(*value) : val(label));
    sample.set("burst", number(burst));
    samples.call<void>("push", sample);
  }
  val listing = val::object();
  listing.set("classes", val::array(found.classes));
  listing.set("samples", samples);
  listing.set("skipped", val::array(found.skipped));
  return Listing(listing);
}

}  // namespace

EMSCRIPTEN_BINDINGS(layout) {
  using namespace emscripten;
  register_type<WrittenPaths>("WrittenPath[]");
  register_type<ParsedManifest>(
      "{ classes: ManifestClass[], samples: { path: string, burst?: number, value?: number }[], teachableType: string "
      "}");
  register_type<Listing>(
      "{ classes: string[], samples: { file: number, target: string | number, burst?: number }[], "
      "skipped: { path: string, reason: string }[] }");
  value_object<layout::WrittenPath>("WrittenPath")
      .field("text", &layout::WrittenPath::text)
      .field("guessed", &layout::WrittenPath::guessed);
  value_object<Manifest::Class>("ManifestClass")
      .field("name", &Manifest::Class::name)
      .field("folder", &Manifest::Class::folder);
  value_object<Layout::Skipped>("Skipped")
      .field("path", &Layout::Skipped::path)
      .field("reason", &Layout::Skipped::reason);

  function("tidyPaths", guarded<tidy_paths>);
  function("samplesPrefix", guarded<samples_prefix>);
  function("refuseExportedModel", guarded<refuse_exported_model>);
  function("findManifest", guarded<find_manifest>);
  function("readLayout", guarded<read_layout>);
}

}  // namespace midfea::bindings
