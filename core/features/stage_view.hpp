#pragma once

#include <string>
#include <vector>

namespace midfea {

// A stage's maps, for display.
struct StageView {
  enum class Kind {
    picture,     // three channels, red, green and blue, from 0 to 1
    magnitudes,  // zero or more
    deviations,  // either side of zero
    words,       // one channel of word numbers
  };

  std::string stream;  // such as "shape"; empty for what all streams share
  std::string name;    // such as "soft convolution"
  Kind kind = Kind::magnitudes;
  int width = 0;
  int height = 0;
  int channels = 0;
  std::vector<float> data;  // channel by channel, row by row
};

}  // namespace midfea
