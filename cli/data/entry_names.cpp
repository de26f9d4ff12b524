#include "cli/data/entry_names.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "cli/system/console.hpp"
#include "cli/system/glib_text.hpp"
#include "cli/system/text.hpp"
#include "core/base/error.hpp"
#include "core/layout/paths.hpp"

namespace midfea::cli {
namespace {

std::string name_encoding;

std::optional<std::string> from_encoding(const std::string& bytes, const std::string& encoding) {
  // As on the web, these mean Windows's forms of them, which are what archives hold.
  static const std::map<std::string, std::string> windows_forms{
      {"shift_jis", "CP932"}, {"sjis", "CP932"}, {"gbk", "GB18030"}, {"euc-kr", "CP949"}, {"big5", "CP950"}};
  const auto form = windows_forms.find(folded(encoding));
  const std::string& source = form == windows_forms.end() ? encoding : form->second;
  char* text = g_convert(bytes.data(), std::ssize(bytes), "UTF-8", source.c_str(), nullptr, nullptr, nullptr);
  return text != nullptr ? std::optional(take_text(text)) : std::nullopt;
}

bool is_unmarked(const EntryName& name) { return !is_ascii(name.bytes) && name.bytes != name.by_the_format; }

}  // namespace

void use_name_encoding(const std::string& encoding) {
  if (encoding.empty() || from_encoding("a.", encoding) != "a.") {
    throw Error(ErrorCode::bad_setting,
                "There is no encoding " + in_quotes(encoding) + " for names. Use one such as shift_jis, gbk or cp850.");
  }
  name_encoding = encoding;
}

std::vector<std::string> decode_names(const fs::path& archive, std::span<const EntryName> names) {
  // One guess for all, since under two of them different names could come out the same. macOS marks no UTF-8.
  const bool utf8 = std::ranges::all_of(names, [](auto& name) { return !is_unmarked(name) || is_utf8(name.bytes); });
  std::vector<layout::WrittenPath> written;
  std::string example;
  for (const EntryName& name : names) {
    if (!is_unmarked(name)) {
      written.push_back({name.bytes});
    } else if (name_encoding.empty()) {
      written.push_back({utf8 ? name.bytes : name.by_the_format, !utf8});
      if (example.empty()) example = written.back().text;
    } else if (const std::optional<std::string> text = from_encoding(name.bytes, name_encoding)) {
      written.push_back({*text});
    } else {
      throw Error(ErrorCode::bad_data,
                  archive.string() + " has names that are not in the encoding " + name_encoding + ".");
    }
  }
  if (!example.empty()) {
    warn(archive.string() + " does not mark the encoding of its names, so " + (utf8 ? "UTF-8" : "cp437") +
         " is a guess. If " + in_quotes(example) + " is wrong, give --encoding, such as shift_jis, gbk or cp850.");
  }
  return layout::tidy_paths(written);
}

}  // namespace midfea::cli
