#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace midfea {

// What the core borrows from the program around it. The defaults run on one thread and keep no checkpoint.
struct Host {
  using Job = std::function<void(std::size_t)>;

  // Runs job(0) to job(count - 1) in any order, and passes on an exception. Results never depend on the order.
  std::function<void(std::size_t count, const Job& job)> parallel_for = [](std::size_t count, const Job& job) {
    for (std::size_t i = 0; i < count; ++i) job(i);
  };
  // How many jobs run at once. It sizes a step, never a result.
  int threads = 1;

  // Long runs hand over their state now and then, and ask for it when they start. They ignore a state that belongs to
  // other data or settings.
  std::function<void(std::span<const std::uint8_t>)> save_checkpoint = [](std::span<const std::uint8_t>) {};
  std::function<std::vector<std::uint8_t>()> load_checkpoint = [] { return std::vector<std::uint8_t>(); };
};

}  // namespace midfea
