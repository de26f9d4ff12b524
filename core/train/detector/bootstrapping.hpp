#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/host.hpp"
#include "core/base/task.hpp"
#include "core/model/detector/detector.hpp"
#include "core/train/detector/window_sampler.hpp"

namespace midfea {

// `backgrounds` searches frames, upright and upside down, for anything that is not an object. `parts` searches objects
// for pieces of them, such as a pair of legs, that pass for a whole small one.
enum class Quarry { backgrounds, parts };

// The windows that the detector most wrongly takes for objects: the worst few of each scene, and the worst of those
// overall. Each seed searches other scenes, if there are many, and at other scales.
Task<std::vector<WindowPlacement>> worst_false_positives(const Detector& detector, std::span<const Scene> scenes,
                                                         Quarry quarry, std::uint64_t seed, const Host& host);

}  // namespace midfea
