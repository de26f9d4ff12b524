#pragma once

#include "core/image/warp.hpp"
#include "core/math/random.hpp"

namespace midfea {

// What was done to a training picture. A sample's first copies are one of each kind, in this order. Every
// copy is moved a little, and a swung one twice as far, and turned by up to 35°.
enum class Jitter { none, mirrored, relit, swung, moved };
inline constexpr int jitter_kinds = 5;

// The kind of a sample's copy number `copy`; copy 0 is the picture itself.
Jitter jitter_of_copy(int copy);

// Makes copies of one picture as a camera might see it another time.
class Jitterer {
 public:
  // The copies depend on the pixels and the seed alone, so the order of the samples does not change them.
  Jitterer(const Image& picture, std::uint64_t seed);

  void make(int copy, Image& result) const;

 private:
  Warper warper_;
  std::uint64_t seed_;
};

}  // namespace midfea
