#pragma once

#include <span>

#include "core/format/model_generated.h"

namespace midfea {

// What a familiar picture has. Likeness tells an unrelated scene; the other two tell a new thing in the usual scene.
struct Familiarity {
  float likeness = 0;  // to the training pictures
  float lead = 0;      // of the top score over the second
  float height = 0;    // of the top score over their mean

  // `projected` starts with the scores and the likeness.
  static Familiarity of(std::span<const float> projected, int scores);
  // Above 1 is unknown.
  float novelty(const format::NoveltySpec& spec) const;
};

// Whether a description from a file gives a finite novelty.
bool is_sound(const format::NoveltySpec& spec);

}  // namespace midfea
