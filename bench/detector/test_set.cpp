#include "bench/detector/test_set.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/core/utility.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "core/math/random.hpp"
#include "core/model/detector/detection.hpp"

namespace midfea::bench {
namespace {

std::vector<cv::Mat> load_pictures(const std::string& folder) {
  std::vector<std::string> paths;
  cv::glob(folder + "/*.jpg", paths);
  std::vector<cv::Mat> pictures;
  pictures.reserve(paths.size());
  for (const std::string& path : paths) pictures.push_back(cv::imread(path, cv::IMREAD_GRAYSCALE));
  return pictures;
}

// The person stays inside the frame, but may touch its edge or fill its height.
Annotated paste(const Annotated& crop, const cv::Mat& background, Random& random) {
  const float height = 100 * std::pow(std::min(400, background.rows) / 100.F, random.uniform());
  const float scale = height / crop.person.height, width = crop.person.width * scale;
  Annotated scene{
      background.clone(),
      {random.uniform(0, background.cols - width), random.uniform(0, background.rows - height), width, height}};
  const float left = scene.person.x - crop.person.x * scale, top = scene.person.y - crop.person.y * scale;
  cv::Mat placed;
  cv::warpAffine(crop.picture, placed, cv::Matx23f(scale, 0, left + (scale - 1) / 2, 0, scale, top + (scale - 1) / 2),
                 background.size(), cv::INTER_CUBIC, cv::BORDER_REPLICATE);
  constexpr float fade = 10;
  for (int y = 0; y < placed.rows; ++y) {
    for (int x = 0; x < placed.cols; ++x) {
      const float u = (x - left) / scale, v = (y - top) / scale;
      const float share = std::clamp(std::min({u, v, crop.picture.cols - u, crop.picture.rows - v}) / fade, 0.F, 1.F);
      auto& pixel = scene.picture.at<std::uint8_t>(y, x);
      pixel = cv::saturate_cast<std::uint8_t>(pixel + share * (placed.at<std::uint8_t>(y, x) - pixel));
    }
  }
  return scene;
}

}  // namespace

TestSet load_test_set(const std::string& folder) {
  TestSet set{.backgrounds = load_pictures(folder + "/background")};
  for (const cv::Mat& crop : load_pictures(folder + "/person")) {
    set.crops.push_back({crop, box_around(crop.cols / 2.F, crop.rows / 2.F, 40, 96)});
  }
  Random random(1);
  const std::vector<int> order = random.permutation(set.crops.size());
  for (std::size_t i = 0; i < set.backgrounds.size(); ++i) {
    set.scenes.push_back(paste(set.crops[order[i % order.size()]], set.backgrounds[i], random));
  }
  return set;
}

}  // namespace midfea::bench
