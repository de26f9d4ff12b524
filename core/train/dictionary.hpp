#pragma once

#include <map>
#include <vector>

#include "core/base/host.hpp"
#include "core/base/task.hpp"
#include "core/train/recipe.hpp"
#include "core/train/sample.hpp"

namespace midfea {

// Framed pictures with class numbers, which only a network's fine-tuning reads.
struct LabelledPictures {
  std::vector<Image> images;
  std::vector<int> kinds;
  std::map<Target, int> numbers;

  void add(Image image, const Target& target) {
    images.push_back(std::move(image));
    kinds.push_back(numbers.try_emplace(target, numbers.size()).first->second);
  }
};

// Throws BAD_SETTING for values that are each in range but do not go together.
void check_recipe(const Recipe& recipe);

// A model without its head: all that an Extractor needs. With the shared dictionary, no pictures are read.
Task<format::ModelSpec> learn_dictionary(const Recipe& recipe, const LabelledPictures& pictures, const Host& host);

}  // namespace midfea
