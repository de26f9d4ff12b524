#pragma once

#include <map>
#include <vector>

#include "core/base/host.hpp"
#include "core/base/task.hpp"
#include "core/train/recipe.hpp"
#include "core/train/sample.hpp"

namespace midfea {

// Past this many, only a dictionary that reads labels gains from more pictures.
inline constexpr std::size_t dictionary_pictures = 400;

// Framed pictures with class numbers, which only a network reads. A regression's pictures have -1.
struct LabelledPictures {
  std::vector<Image> images;
  std::vector<int> kinds;
  std::map<Target, int> numbers;

  void add(Image image, const Target& target) {
    images.push_back(std::move(image));
    const bool is_class = std::holds_alternative<std::string>(target);
    kinds.push_back(is_class ? numbers.try_emplace(target, numbers.size()).first->second : -1);
  }
};

// Throws BAD_SETTING for values that are each in range but do not go together.
void check_recipe(const Recipe& recipe);

// A model without its head: all that an Extractor needs. With the shared dictionary, no pictures are read.
Task<format::ModelSpec> learn_dictionary(const Recipe& recipe, const LabelledPictures& pictures, const Host& host);

}  // namespace midfea
