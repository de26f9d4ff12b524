#include "cli/data/archive.hpp"

#include <unistd.h>
#include <zip.h>

#include <algorithm>

#include "cli/data/entry_names.hpp"
#include "cli/limits.hpp"
#include "cli/system/text.hpp"
#include "core/base/error.hpp"

namespace midfea::cli {

Archive::Zip Archive::open(int flags, std::string& failure) const {
  zip_error_t error;
  zip_error_init(&error);
  zip_source_t* source = bytes_ ? zip_source_buffer_create(bytes_->data(), bytes_->size(), 0, &error)
                                : zip_source_file_create(path_.c_str(), 0, ZIP_LENGTH_TO_END, &error);
  Zip archive(source != nullptr ? zip_open_from_source(source, ZIP_RDONLY | flags, &error) : nullptr, zip_discard);
  if (!archive) {
    zip_source_free(source);
    failure = zip_error_strerror(&error);
  }
  zip_error_fini(&error);
  return archive;
}

// No checksum covers a name, but the archive holds each twice. libzip's other strict checks refuse healthy archives.
void Archive::check_headers() const {
  std::string failure;
  if (open(ZIP_CHECKCONS, failure) || failure.find("headers do not match") == std::string::npos) return;
  throw Error(ErrorCode::bad_data,
              path_.string() + " is damaged, and cannot be unpacked: its list of files disagrees with the files.");
}

Archive::Archive(const fs::path& path, std::optional<Bytes> bytes) : path_(path), bytes_(std::move(bytes)) {
  std::string failure;
  zip_ = open(0, failure);
  if (!zip_) {
    if (!bytes_ && access(path.c_str(), R_OK) != 0) throw_system_error("read", path);
    throw Error(ErrorCode::bad_data, path.string() + " is not a zip file, or is damaged or cut short.");
  }
  const auto count = static_cast<std::size_t>(zip_get_num_entries(zip_.get(), 0));
  if (count > limits::files) {
    throw Error(ErrorCode::too_large, path.string() + " holds more than " + counted(limits::files, "file") + ".");
  }
  const std::uint64_t packed = bytes_ ? bytes_->size() : fs::file_size(path);
  const std::uint64_t limit = std::max(limits::unpacked_bytes, limits::unpacked_ratio * packed);
  std::vector<EntryName> names;
  std::uint64_t unpacked = 0;
  for (std::size_t entry = 0; entry < count; ++entry) {
    zip_stat_t status;
    if (zip_stat_index(zip_.get(), entry, ZIP_FL_ENC_RAW, &status) != 0 || status.name == nullptr) {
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
    const char* by_the_format = zip_get_name(zip_.get(), entry, ZIP_FL_ENC_STRICT);
    if (by_the_format == nullptr) throw std::bad_alloc();
    names.push_back({status.name, by_the_format});
  }
  check_headers();
  names_ = decode_names(path, names);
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
