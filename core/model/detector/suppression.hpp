#pragma once

#include <vector>

#include "core/model/detector/detection.hpp"

namespace midfea {

// Greedy non-maximum suppression, best first. A box that lies mostly inside or around a better one is dropped, and
// where the two nearly coincide it has a say in the better one's position. No box is changed by one below `voice`,
// so asking for fainter detections does not move the confident ones.
std::vector<Detection> suppress_overlaps(std::vector<Detection> candidates, float voice);

}  // namespace midfea
