// Usage: dense_sift PICTURE.grey SIDE STEP
// Prints, as JSON, the time that dense SIFT and sparse coding over a pyramid take on one square picture.
// The coding is LLC (Wang et al. 2010), the cheapest kind: five nearest words and a 5×5 system for each descriptor.
#include <vl/dsift.h>

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <limits>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

constexpr int words = 1000, neighbours = 5, length = 128, bin_side = 4, cells = 1 + 4 + 16, batch = 256;

using Clock = std::chrono::steady_clock;
using Sift = std::unique_ptr<VlDsiftFilter, decltype(&vl_dsift_delete)>;
using Descriptors = Eigen::Map<const Eigen::MatrixXf>;
using Nearest = std::array<int, neighbours>;
using Code = Eigen::Vector<float, neighbours>;

Sift make_sift(int side, int step) {
  Sift sift(vl_dsift_new_basic(side, side, step, bin_side), vl_dsift_delete);
  vl_dsift_set_flat_window(sift.get(), VL_TRUE);  // VLFeat's fast form
  return sift;
}

Descriptors describe(const Sift& sift, const std::vector<float>& picture) {
  vl_dsift_process(sift.get(), picture.data());
  return {vl_dsift_get_descriptors(sift.get()), length, vl_dsift_get_keypoint_num(sift.get())};
}

// All vectors have unit length, so the nearest words have the largest dot products.
Nearest nearest_words(const float* products) {
  Nearest nearest{};
  std::array<float, neighbours> best{};
  best.fill(std::numeric_limits<float>::lowest());
  for (int word = 0; word < words; ++word) {
    if (products[word] <= best.back()) continue;
    int place = neighbours - 1;
    for (; place > 0 && products[word] > best[place - 1]; --place) {
      best[place] = best[place - 1];
      nearest[place] = nearest[place - 1];
    }
    best[place] = products[word];
    nearest[place] = word;
  }
  return nearest;
}

Code encode(const Eigen::Vector<float, length>& descriptor, const Eigen::MatrixXf& codebook, const Nearest& nearest) {
  Eigen::Matrix<float, length, neighbours> offsets;
  for (int k = 0; k < neighbours; ++k) offsets.col(k) = codebook.col(nearest[k]) - descriptor;
  Eigen::Matrix<float, neighbours, neighbours> covariance = offsets.transpose().lazyProduct(offsets);
  covariance.diagonal().array() += 1e-4F * covariance.trace() + 1e-9F;
  const Code code = covariance.llt().solve(Code::Ones());
  return code / code.sum();
}

Eigen::MatrixXf code_and_pool(const Descriptors& descriptors, const VlDsiftKeypoint* places, int side,
                              const Eigen::MatrixXf& codebook) {
  Eigen::MatrixXf pooled = Eigen::MatrixXf::Zero(words, cells), products;
  for (Eigen::Index i = 0; i < descriptors.cols(); ++i) {
    if (i % batch == 0) {
      products.noalias() =
          codebook.transpose() * descriptors.middleCols(i, std::min<Eigen::Index>(batch, descriptors.cols() - i));
    }
    const Nearest nearest = nearest_words(products.col(i % batch).data());
    const Code code = encode(descriptors.col(i), codebook, nearest);
    for (int across = 1, first = 0; first < cells; first += across * across, across *= 2) {
      const auto along = [&](double position) { return static_cast<int>(position * across / side); };
      auto cell = pooled.col(first + along(places[i].y) * across + along(places[i].x));
      for (int k = 0; k < neighbours; ++k) cell[nearest[k]] = std::max(cell[nearest[k]], code[k]);
    }
  }
  return pooled;
}

double milliseconds(Clock::duration span) { return std::chrono::duration<double, std::milli>(span).count(); }

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 4) throw std::invalid_argument("Usage: dense_sift PICTURE.grey SIDE STEP");
  const int side = std::stoi(argv[2]);
  std::vector<float> picture(static_cast<std::size_t>(side) * side);
  std::ifstream file(argv[1], std::ios::binary);
  std::ranges::generate(picture, [&] { return static_cast<float>(file.get()); });

  // The time does not depend on how good the words are, so they are the picture's own descriptors.
  const Sift densest = make_sift(side, 1);
  const Descriptors all = describe(densest, picture);
  Eigen::MatrixXf codebook(length, words);
  for (int word = 0; word < words; ++word) codebook.col(word) = all.col(word * all.cols() / words);

  const Sift sift = make_sift(side, std::stoi(argv[3]));
  for (const bool warm : {false, true}) {
    const auto start = Clock::now();
    const Descriptors descriptors = describe(sift, picture);
    const auto described = Clock::now();
    const Eigen::MatrixXf pooled = code_and_pool(descriptors, vl_dsift_get_keypoints(sift.get()), side, codebook);
    const auto end = Clock::now();
    if (!pooled.allFinite()) throw std::runtime_error("The codes are not finite.");
    if (warm) {
      std::printf("{\"descriptors\":%td,\"sift\":%g,\"coding\":%g}\n", descriptors.cols(),
                  milliseconds(described - start), milliseconds(end - described));
    }
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
