#pragma once

#include <emscripten/bind.h>

#include <cstdint>
#include <iterator>
#include <type_traits>
#include <utility>

#include "core/image/image.hpp"

namespace midfea::bindings {

// JavaScript values, named so that the generated TypeScript declarations know their types.
EMSCRIPTEN_DECLARE_VAL_TYPE(Bytes);
EMSCRIPTEN_DECLARE_VAL_TYPE(Floats);
EMSCRIPTEN_DECLARE_VAL_TYPE(Integers);
EMSCRIPTEN_DECLARE_VAL_TYPE(Strings);

// The picture that JavaScript last copied in through stagePicture().
const ImageView& staged_picture();

// A typed array over this module's memory, good until the next call into it.
template <typename Array, typename Values>
Array view_of(const Values& values) {
  return Array(emscripten::val(emscripten::typed_memory_view(std::size(values), std::data(values))));
}

// A typed array that JavaScript owns.
template <typename Array, typename Values>
Array copy_of(const Values& values) {
  return Array(view_of<Array>(values).template call<emscripten::val>("slice"));
}

// Keeps the exception being handled for takeFailure().
void record_failure();

// Register guarded<f> in place of any f that may throw. An exception that reached JavaScript would lose its code, and
// would leave the stack pointer where it was thrown.
template <auto function>
inline constexpr auto guarded = nullptr;

template <typename Result, typename... Arguments, Result (*function)(Arguments...)>
inline constexpr auto guarded<function> = +[](Arguments... arguments) -> Result {
  try {
    return function(std::forward<Arguments>(arguments)...);
  } catch (...) {
    record_failure();
  }
  if constexpr (std::is_base_of_v<emscripten::val, Result>) {
    return Result(emscripten::val::undefined());
  } else {
    return Result();
  }
};

}  // namespace midfea::bindings
