#pragma once

#include <functional>
#include <opencv2/core/mat.hpp>
#include <string>
#include <vector>

#include "core/model/detector/detection.hpp"

namespace midfea::bench {

// Both find people from 96 pixels up in a grey picture, on one thread.
struct Contender {
  // With a threshold low enough to draw the whole curve. The usual threshold is a score of 0.5.
  std::function<std::vector<Detection>(const cv::Mat&)> search;
  // As its users call it, for timing.
  std::function<void(const cv::Mat&)> detect;
};

// "hog:STEP" is OpenCV's people detector with that scale step. Anything else is the path of a midfea detector.
Contender make_contender(const std::string& name);

}  // namespace midfea::bench
