#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "cli/system/files.hpp"

struct zip;

namespace midfea::cli {

// A zip file. Its entries are only ever read into memory, so none can be written outside any folder.
class Archive {
 public:
  // Throws if it is no zip, or passes the limits on entries and unpacked size.
  explicit Archive(const fs::path& path);

  // With forward slashes. A folder's name ends in one.
  const std::vector<std::string>& names() const { return names_; }
  // Threads may share an archive.
  Bytes read(std::size_t entry, std::size_t limit) const;

 private:
  fs::path path_;
  std::unique_ptr<zip, void (*)(zip*)> zip_;
  std::vector<std::string> names_;
  std::vector<std::uint64_t> sizes_;
  mutable std::mutex mutex_;
};

}  // namespace midfea::cli
