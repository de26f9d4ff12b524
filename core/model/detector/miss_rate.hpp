#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/model/detector/detection.hpp"

namespace midfea {

// What a detector does at one threshold.
struct OperatingPoint {
  float threshold = 1;
  double false_positives = 0;  // per frame
  double miss_rate = 1;
};

// Miss rate against false positives per frame. Best first, each box claims the unclaimed object that it overlaps
// most, if their intersection over union is above 0.5. Every other box is a false positive.
class MissRateCurve {
 public:
  // `objects` lists everything in the frame, and may be empty.
  void add_frame(std::span<const Detection> found, std::span<const Region> objects);
  // A picture that may hold more objects than the one given. It counts for misses alone.
  void add_crop(std::span<const Detection> found, const Region& object);

  std::size_t frames() const { return frames_; }
  std::size_t objects() const { return objects_; }
  // One for each distinct score, from the highest to the lowest.
  std::vector<OperatingPoint> points() const;
  OperatingPoint at_threshold(float threshold) const;
  // The lowest threshold that gives no more than this many false positives per frame.
  OperatingPoint at_false_positives(double per_frame) const;
  // The geometric mean of the miss rate at nine rates from 0.01 to 1, evenly spaced in the logarithm.
  double log_average() const;

 private:
  struct Outcome {
    float score = 0;
    bool hit = false;
  };

  void match(std::span<const Detection> found, std::span<const Region> objects, bool complete);

  std::vector<Outcome> outcomes_;
  std::size_t frames_ = 0;
  std::size_t objects_ = 0;
};

}  // namespace midfea
