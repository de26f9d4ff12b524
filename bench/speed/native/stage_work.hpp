#pragma once

#include <map>
#include <string>
#include <string_view>

#include "core/model/model.hpp"

namespace midfea::bench {

// The least that a stage must do for one frame.
struct Work {
  double multiply_adds = 0;
  double bytes = 0;  // read and written
};

std::string stage_key(std::string_view stream, const char* stage);
std::map<std::string, Work> count_work(const Model& model, const ImageView& frame);

}  // namespace midfea::bench
