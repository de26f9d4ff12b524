#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "cli/system/files.hpp"

namespace midfea::cli {

// A NumPy array of numbers, with a sample in each row. Further axes are flattened into the row.
class NpyMatrix {
 public:
  // Maps the file, so only the rows in use take memory.
  explicit NpyMatrix(const fs::path& path);
  // The bytes must outlive this object.
  NpyMatrix(fs::path path, std::string_view file);

  const fs::path& path() const { return path_; }
  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  // Throws if a number is not finite.
  std::vector<float> row(std::size_t index) const;

 private:
  void parse(std::string_view file);
  [[noreturn]] void refuse(const std::string& reason) const;

  fs::path path_;
  std::shared_ptr<void> mapping_;
  std::string_view numbers_;
  std::size_t rows_ = 0;
  std::size_t columns_ = 1;
  std::size_t number_bytes_ = 0;
  float (*read_number_)(const char*, bool big_endian) = nullptr;
  bool big_endian_ = false;
  bool by_column_ = false;
};

// The start of a file of 32-bit floats. Its length is the same for every shape.
std::string npy_header(std::size_t rows, std::size_t columns);

}  // namespace midfea::cli
