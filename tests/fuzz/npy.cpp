#include "cli/data/npy.hpp"

#include "tests/fuzz/target.hpp"

using namespace midfea::cli;

void fuzz(std::span<const std::uint8_t> input) {
  const NpyMatrix matrix("X.npy", as_text(input));
  for (std::size_t row = 0; row < matrix.rows(); ++row) {
    require(matrix.row(row).size() == matrix.columns(), "every row is whole");
  }
}
