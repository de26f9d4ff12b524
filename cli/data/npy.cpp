#include "cli/data/npy.hpp"

#include <glib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>

#include "cli/system/text.hpp"
#include "core/base/error.hpp"
#include "core/base/limits.hpp"

namespace midfea::cli {
namespace {

static_assert(std::endian::native == std::endian::little);
constexpr std::string_view magic = "\x93NUMPY";

template <typename Number>
float read_number(const char* at, bool big_endian) {
  std::array<char, sizeof(Number)> bytes{};
  std::copy_n(at, bytes.size(), bytes.begin());
  if (big_endian) std::ranges::reverse(bytes);
  return static_cast<float>(std::bit_cast<Number>(bytes));
}

struct NumberType {
  std::string_view name;
  float (*read)(const char*, bool);
};
constexpr auto number_types = std::to_array<NumberType>({
    {"f2", read_number<_Float16>},
    {"f4", read_number<float>},
    {"f8", read_number<double>},
    {"i1", read_number<std::int8_t>},
    {"i2", read_number<std::int16_t>},
    {"i4", read_number<std::int32_t>},
    {"i8", read_number<std::int64_t>},
    {"u1", read_number<std::uint8_t>},
    {"u2", read_number<std::uint16_t>},
    {"u4", read_number<std::uint32_t>},
    {"u8", read_number<std::uint64_t>},
    {"b1", read_number<std::uint8_t>},
});

// The header is a Python dictionary. Gives the text from a key's value onwards.
std::string_view value_of(std::string_view header, std::string_view key) {
  const std::size_t start = header.find_first_not_of(": ", header.find(':', header.find(key)));
  return header.substr(std::min(start, header.size()));
}

std::vector<std::size_t> parse_shape(std::string_view text) {
  text = text.substr(0, text.find(')'));
  std::vector<std::size_t> shape;
  for (std::size_t at = 0; (at = text.find_first_not_of("(, L", at)) != std::string_view::npos;) {
    const auto [end, error] = std::from_chars(&text[at], text.data() + text.size(), shape.emplace_back());
    if (error != std::errc()) return {};
    at = end - text.data();
  }
  return shape;
}

}  // namespace

NpyMatrix::NpyMatrix(const fs::path& path) : path_(path) {
  GMappedFile* file = g_mapped_file_new(path.c_str(), FALSE, nullptr);
  if (file == nullptr) throw_system_error("read", path);
  mapping_.reset(file, g_mapped_file_unref);
  parse({g_mapped_file_get_contents(file), g_mapped_file_get_length(file)});
}

NpyMatrix::NpyMatrix(fs::path path, std::string_view file) : path_(std::move(path)) { parse(file); }

void NpyMatrix::refuse(const std::string& reason) const { throw Error(ErrorCode::bad_data, path_.string() + reason); }

void NpyMatrix::parse(std::string_view file) {
  if (!file.starts_with(magic) || file.size() < 12) refuse(" is not a NumPy array. Write it with numpy.save().");
  const std::size_t start = file[6] == 1 ? 10 : 12;
  std::size_t length = 0;
  for (std::size_t i = start; i-- > 8;) length = length * 256 + static_cast<std::uint8_t>(file[i]);
  if (length > file.size() - start) refuse(" is cut short.");
  const std::string_view header = file.substr(start, length);
  numbers_ = file.substr(start + length);

  const std::string_view description = value_of(header, "descr");  // such as '<f4'
  const std::string_view name = description.size() > 4 ? description.substr(2, 2) : "";
  const auto* type = std::ranges::find(number_types, name, &NumberType::name);
  if (type == number_types.end() || description[4] != description[0]) {
    refuse(" does not hold plain numbers. Save it as float32.");
  }
  read_number_ = type->read;
  number_bytes_ = name[1] - '0';
  big_endian_ = description[1] == '>';
  by_column_ = value_of(header, "fortran_order").starts_with("True");

  const std::vector<std::size_t> shape = parse_shape(value_of(header, "shape"));
  if (shape.size() < 2 || std::ranges::count(shape, 0) > 0 || (by_column_ && shape.size() > 2)) {
    refuse(" must be a matrix, with a row for each sample and a column for each feature.");
  }
  rows_ = shape[0];
  for (std::size_t axis = 1; axis < shape.size(); ++axis) {
    if (shape[axis] > limits::features / columns_) {
      throw Error(ErrorCode::too_large, path_.string() + " has more than " + counted(limits::features, "column") + ".");
    }
    columns_ *= shape[axis];
  }
  if (rows_ > numbers_.size() / number_bytes_ / columns_) refuse(" is cut short.");
}

std::vector<float> NpyMatrix::row(std::size_t index) const {
  std::vector<float> values(columns_);
  for (std::size_t column = 0; column < columns_; ++column) {
    const std::size_t at = by_column_ ? column * rows_ + index : index * columns_ + column;
    values[column] = read_number_(&numbers_[at * number_bytes_], big_endian_);
    if (!std::isfinite(values[column])) refuse(" has a NaN or an infinity at row index " + std::to_string(index) + ".");
  }
  return values;
}

std::string npy_header(std::size_t rows, std::size_t columns) {
  constexpr char length = 118;  // the numbers then start on a multiple of 64
  std::string text = "{'descr': '<f4', 'fortran_order': False, 'shape': (" + std::to_string(rows) + ", " +
                     std::to_string(columns) + "), }";
  text.resize(length - 1, ' ');
  return std::string(magic) + std::string{1, 0, length, 0} + text + '\n';
}

}  // namespace midfea::cli
