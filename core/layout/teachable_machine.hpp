#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace midfea::layout {

// A project is a flat zip of CLASS-!-N.jpg, where CLASS may hold any character.
std::optional<std::string_view> teachable_class(std::string_view path);

// A samples download is CLASS-samples.zip, to which a browser may have added " (1)". This gives what to put before the
// paths inside it, so that they lie in a class folder.
std::optional<std::string> samples_prefix(std::string_view path);
// The class of pictures that have no folder above them, from the name of the archive that they came in.
std::string class_of_archive(std::string_view file_name);

// These throw BAD_DATA, saying what to use instead. The paths are those of files among which there is no picture.
void refuse_exported_model(const std::string& name, std::span<const std::string> paths);
void check_project_type(const std::string& name, const std::string& type);

}  // namespace midfea::layout
