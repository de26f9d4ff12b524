#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "cli/system/files.hpp"

struct zip;

namespace midfea::cli {

// A zip file. Its entries are only ever read into memory, so none can be written outside any folder.
class Archive {
 public:
  // Throws if it is no zip, or passes the limits on entries and unpacked size. With `bytes`, the path only names them.
  explicit Archive(const fs::path& path, std::optional<Bytes> bytes = {});

  // As layout::tidy_paths() spells them.
  const std::vector<std::string>& names() const { return names_; }
  // Threads may share an archive.
  Bytes read(std::size_t entry, std::size_t limit) const;

 private:
  using Zip = std::unique_ptr<zip, void (*)(zip*)>;

  Zip open(int flags, std::string& failure) const;
  void check_headers() const;

  fs::path path_;
  std::optional<Bytes> bytes_;
  Zip zip_{nullptr, nullptr};
  std::vector<std::string> names_;
  std::vector<std::uint64_t> sizes_;
  mutable std::mutex mutex_;
};

}  // namespace midfea::cli
