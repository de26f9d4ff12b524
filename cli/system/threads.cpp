#include "cli/system/threads.hpp"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <optional>

#include "cli/system/console.hpp"

namespace midfea::cli {
namespace {

constexpr auto parallelism = tbb::global_control::max_allowed_parallelism;

int thread_count() {
  return std::min(tbb::this_task_arena::max_concurrency(),
                  static_cast<int>(tbb::global_control::active_value(parallelism)));
}

}  // namespace

void limit_threads(int threads) {
  static std::optional<tbb::global_control> control;
  control.emplace(parallelism, threads);
}

Host parallel_host() {
  Host host;
  host.threads = thread_count();
  host.parallel_for = [](std::size_t count, const Host::Job& job) {
    // Isolated, or a thread that waits for an inner loop would start an outer job on top of its own scratch memory.
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, job); });
  };
  return host;
}

void parallel_in_order(std::string_view phase, std::size_t count, const OrderedJob& job) {
  using Ending = std::function<void()>;
  const ProgressBar bar;
  std::size_t started = 0;
  std::size_t ended = 0;
  const auto next = [&](tbb::flow_control& flow) {
    if (started == count) flow.stop();
    return started < count ? started++ : count;
  };
  const auto end = [&](const Ending& ending) {
    if (ending) ending();
    bar.show(phase, static_cast<double>(++ended) / static_cast<double>(count));
  };
  tbb::parallel_pipeline(16 * thread_count(),
                         tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, next) &
                             tbb::make_filter<std::size_t, Ending>(tbb::filter_mode::parallel, job) &
                             tbb::make_filter<Ending, void>(tbb::filter_mode::serial_in_order, end));
}

}  // namespace midfea::cli
