#pragma once

#include <coroutine>
#include <exception>
#include <optional>
#include <type_traits>
#include <utility>

namespace midfea {

struct Progress {
  const char* phase = "";  // a literal in plain words, such as "learning words"
  float fraction = 0;      // of that phase
};

namespace detail {

struct TaskState {
  TaskState* root = this;
  std::coroutine_handle<> innermost;  // kept in the root: where the next step resumes
  std::coroutine_handle<> caller;
  std::exception_ptr failure;
  Progress progress;
  bool paused = false;

  std::suspend_always initial_suspend() noexcept { return {}; }
  std::suspend_always final_suspend() noexcept {
    root->innermost = caller;
    return {};
  }
  std::suspend_always yield_value(Progress latest) {
    root->progress = latest;
    root->paused = true;
    return {};
  }
  void unhandled_exception() { failure = std::current_exception(); }
};

template <typename T>
struct TaskResult : TaskState {
  std::optional<T> value;
  void return_value(T result) { value.emplace(std::move(result)); }
};

template <>
struct TaskResult<void> : TaskState {
  void return_void() {}
};

}  // namespace detail

// Resumable work. Its body says `co_yield Progress{...}` between pieces and `co_await`s other tasks; the host calls
// step() until it returns false, or drops the task to cancel it. Reference arguments must outlive the task.
template <typename T = void>
class [[nodiscard]] Task {
 public:
  struct promise_type : detail::TaskResult<T> {
    Task get_return_object() {
      const auto handle = Handle::from_promise(*this);
      this->innermost = handle;
      return Task(handle);
    }
  };

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Task& operator=(Task&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Task() {
    if (handle_) handle_.destroy();
  }

  // Does one piece of work, and says whether more remains.
  bool step() {
    auto& state = handle_.promise();
    for (state.paused = false; !state.paused && !handle_.done();) state.innermost.resume();
    return !handle_.done();
  }
  Progress progress() const { return handle_.promise().progress; }

  // Does whatever work remains, then gives the result or throws what the task threw. Call it once.
  T finish() {
    while (!handle_.done()) step();
    auto& state = handle_.promise();
    if (state.failure) std::rethrow_exception(state.failure);
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): a task that did not fail has returned.
    if constexpr (!std::is_void_v<T>) return std::move(*state.value);
  }

  bool await_ready() const noexcept { return false; }
  template <typename Promise>
  void await_suspend(std::coroutine_handle<Promise> caller) noexcept {
    auto& state = handle_.promise();
    state.caller = caller;
    state.root = caller.promise().root;
    state.root->innermost = handle_;
  }
  T await_resume() { return finish(); }

 private:
  using Handle = std::coroutine_handle<promise_type>;
  explicit Task(Handle handle) : handle_(handle) {}
  Handle handle_;
};

}  // namespace midfea
