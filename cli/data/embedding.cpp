#include "cli/data/embedding.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "cli/data/label_table.hpp"
#include "cli/data/path_finder.hpp"
#include "cli/system/text.hpp"

namespace midfea::cli {
namespace {

class RowIndex {
 public:
  RowIndex(const NpyMatrix& matrix, const Csv& table) {
    PathFinder finder(table.path());
    std::vector<std::string> paths = table.texts("path");
    for (std::size_t row = 0; row < paths.size(); ++row) {
      std::string& written = paths[row];
      std::ranges::replace(written, '\\', '/');
      const std::optional<fs::path> file = finder.find(written);
      const std::string key = file ? real_path(*file) : composed(fs::path(written).lexically_normal().string());
      const auto [place, is_new] = rows_.emplace(key, row);
      if (!is_new && matrix.row(place->second) != matrix.row(row)) {
        throw table.error(row, in_quotes(written) + " has two different rows in " + matrix.path().string() + ".");
      }
    }
  }

  // A row names the very file or else, as for a picture in an archive, the end of its path.
  std::optional<std::size_t> find(const std::string& path) const {
    for (const std::string& whole : {real_path(path), composed(fs::absolute(path).lexically_normal().string())}) {
      for (std::size_t start = 0; start != std::string::npos;) {
        if (const auto row = rows_.find(whole.substr(start)); row != rows_.end()) return row->second;
        const std::size_t slash = whole.find('/', start);
        start = slash == std::string::npos ? slash : slash + 1;
      }
    }
    return std::nullopt;
  }

  static std::string real_path(const fs::path& path) {
    return composed(fs::weakly_canonical(fs::absolute(path)).string());
  }

 private:
  std::unordered_map<std::string, std::size_t> rows_;
};

}  // namespace

void join_embedding(Dataset& data, const fs::path& matrix_path) {
  if (!data.has_pictures) {
    throw Error(ErrorCode::bad_embedding, "--embedding adds features to pictures, but the data is a feature matrix.");
  }
  const auto matrix = std::make_shared<const NpyMatrix>(matrix_path);
  const std::shared_ptr<const Csv> table = load_row_table(*matrix, {"path"});
  RowIndex index(*matrix, *table);
  std::vector<const Item*> owners(matrix->rows());
  for (Item& item : data.items) {
    const std::optional<std::size_t> row = index.find(item.file.path);
    if (!row) {
      throw Error(ErrorCode::bad_embedding,
                  table->path().string() + " has no row for " + item.file.path + ". Every picture needs one.");
    }
    const Item* other = std::exchange(owners[*row], &item);
    if (other != nullptr && RowIndex::real_path(other->file.path) != RowIndex::real_path(item.file.path)) {
      throw table->error(*row,
                         "the path fits both " + other->file.path + " and " + item.file.path + ". Write more of it.");
    }
    item.matrix = matrix;
    item.matrix_row = *row;
  }
}

}  // namespace midfea::cli
