#pragma once

#include <opencv2/core/mat.hpp>
#include <string>
#include <vector>

#include "core/image/image.hpp"

namespace midfea::bench {

struct Annotated {
  cv::Mat picture;
  Region person;
};

struct TestSet {
  std::vector<Annotated> crops;
  std::vector<cv::Mat> backgrounds;
  // Each background with one crop faded into it, at a random place and a size from 100 to 400 pixels.
  std::vector<Annotated> scenes;
};

// `folder` holds person/ and background/.
TestSet load_test_set(const std::string& folder);

}  // namespace midfea::bench
