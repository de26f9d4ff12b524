#include "cli/data/archive.hpp"

#include <zip.h>

#include <algorithm>

#include "cli/limits.hpp"
#include "cli/system/text.hpp"
#include "core/base/error.hpp"

namespace midfea::cli {
namespace {

zip_t* open_zip(const fs::path& path) {
  int code = 0;
  if (zip_t* archive = zip_open(path.c_str(), ZIP_RDONLY, &code)) return archive;
  if (code == ZIP_ER_OPEN) throw_system_error("read", path);
  throw Error(ErrorCode::bad_data, path.string() + " is not a zip file, or is damaged or cut short.");
}

}  // namespace

Archive::Archive(const fs::path& path) : path_(path), zip_(open_zip(path), zip_discard) {
  const auto count = static_cast<std::size_t>(zip_get_num_entries(zip_.get(), 0));
  if (count > limits::files) {
    throw Error(ErrorCode::too_large, path.string() + " holds more than " + counted(limits::files, "file") + ".");
  }
  const std::uint64_t limit = std::max(limits::unpacked_bytes, limits::unpacked_ratio * fs::file_size(path));
  std::uint64_t unpacked = 0;
  for (std::size_t entry = 0; entry < count; ++entry) {
    zip_stat_t status;
    if (zip_stat_index(zip_.get(), entry, 0, &status) != 0 || status.name == nullptr) {
      throw Error(ErrorCode::bad_data, path.string() + " is damaged: its list of files cannot be read.");
    }
    if (status.encryption_method != ZIP_EM_NONE) {
      throw Error(ErrorCode::bad_data, path.string() + " needs a password. Unpack it, and give the folder.");
    }
    if (status.size > limit - unpacked) {
      throw Error(ErrorCode::too_large, path.string() + " is too large: it unpacks to more than " + byte_size(limit) +
                                            ". If you trust it, unpack it and give the folder.");
    }
    unpacked += status.size;
    sizes_.push_back(status.size);
    std::string& name = names_.emplace_back(status.name);
    std::ranges::replace(name, '\\', '/');
  }
}

Bytes Archive::read(std::size_t entry, std::size_t limit) const {
  const std::string name = path_.string() + "/" + names_[entry];
  check_file_size(name, sizes_[entry], limit);
  // Asking for one byte more reaches the end, where the checksum is compared, and shows up an understated size.
  Bytes bytes(sizes_[entry] + 1);
  const std::lock_guard lock(mutex_);
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(zip_.get(), entry, 0), zip_fclose);
  if (!file || zip_fread(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes) - 1 ||
      zip_fread(file.get(), &bytes.back(), 1) != 0) {
    throw Error(ErrorCode::bad_data, name + " is damaged, and cannot be unpacked.");
  }
  bytes.pop_back();
  return bytes;
}

}  // namespace midfea::cli
