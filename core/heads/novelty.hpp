#pragma once

#include <span>

#include "core/format/model_generated.h"

namespace midfea {

// What a familiar picture has. Likeness tells an unrelated scene; the lead tells a new thing in the usual scene.
struct Familiarity {
  float likeness = 0;  // to the mean training picture

  float lead = 0;  // of the top score over the second

  // `projected` starts with the scores and the likeness.
  static Familiarity of(std::span<const float> projected, int scores);
  float novelty(const format::NoveltySpec& spec) const {
    return spec.offset - spec.likeness * likeness - spec.lead * lead;
  }
};

}  // namespace midfea
