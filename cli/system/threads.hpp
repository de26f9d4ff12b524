#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "core/base/host.hpp"

namespace midfea::cli {

// For the rest of the process. Without it, every core is used.
void limit_threads(int threads);

// Lends oneTBB's threads to the core.
Host parallel_host();

// Runs job(0) to job(count - 1) on all threads, under a progress bar. What each job returns is then run in that order,
// one at a time, so results can stream out and only a few wait in memory.
using OrderedJob = std::function<std::function<void()>(std::size_t)>;
void parallel_in_order(std::string_view phase, std::size_t count, const OrderedJob& job);

}  // namespace midfea::cli
