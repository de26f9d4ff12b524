#include "bench/detector/contenders.hpp"

#include <cmath>
#include <fstream>
#include <iterator>
#include <memory>
#include <opencv2/imgproc.hpp>
#include <opencv2/objdetect.hpp>

#include "core/model/detector/detector.hpp"
#include "core/model/detector/suppression.hpp"

namespace midfea::bench {
namespace {

// HOG gets what midfea has: windows that overhang the edge, a centred grid, tight boxes and the same suppression.
std::vector<Detection> search_with_hog(const cv::HOGDescriptor& hog, const cv::Mat& picture, float step) {
  const cv::Size stride(8, 8), padding(16, 16);
  std::vector<Detection> windows;
  for (float pixel = 1; picture.rows / pixel >= 96 && picture.cols / pixel >= 40; pixel *= step) {
    cv::Mat level;
    cv::resize(picture, level, {}, 1 / pixel, 1 / pixel, cv::INTER_LINEAR_EXACT);
    const cv::Rect centred(level.cols % 8 / 2, level.rows % 8 / 2, level.cols / 8 * 8, level.rows / 8 * 8);
    std::vector<cv::Point> corners;
    std::vector<double> margins;
    hog.detect(level(centred), corners, margins, -1.5, stride, padding);
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const cv::Point centre = corners[i] + centred.tl() + cv::Point(32, 64);
      windows.push_back({box_around(centre.x * pixel, centre.y * pixel, 40 * pixel, 96 * pixel),
                         static_cast<float>(1 / (1 + std::exp(-margins[i])))});
    }
  }
  return suppress_overlaps(windows, 0.4F);
}

Contender make_hog(float step) {
  const auto hog = std::make_shared<cv::HOGDescriptor>();
  hog->setSVMDetector(cv::HOGDescriptor::getDefaultPeopleDetector());
  return {[=](const cv::Mat& picture) { return search_with_hog(*hog, picture, step); },
          [=](const cv::Mat& picture) {
            std::vector<cv::Rect> boxes;
            hog->detectMultiScale(picture, boxes, 0, {8, 8}, {}, step);
          }};
}

Contender make_midfea(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  const auto detector =
      std::make_shared<Detector>(Detector::load(std::vector<std::uint8_t>(std::istreambuf_iterator(file), {})));
  const auto workspace = std::make_shared<DetectorWorkspace>();
  const auto run = [=](const cv::Mat& picture, float threshold) {
    const ImageView view = ImageView::packed({picture.data, picture.total()}, picture.cols, picture.rows, 1);
    return detector->detect(view, {threshold, 96}, *workspace);
  };
  return {[=](const cv::Mat& picture) { return run(picture, 0.001F); },
          [=](const cv::Mat& picture) { run(picture, DetectOptions().threshold); }};
}

}  // namespace

Contender make_contender(const std::string& name) {
  cv::setNumThreads(1);
  return name.starts_with("hog:") ? make_hog(std::stof(name.substr(4))) : make_midfea(name);
}

}  // namespace midfea::bench
