// Usage: stage_times MODEL FRAME.rgba WIDTH HEIGHT MILLISECONDS
// Prints, as JSON, the time of a frame and of each stage, their work, and how fast this target can do such work.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <functional>
#include <iterator>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/speed/native/stage_work.hpp"
#include "core/math/convolution.hpp"

namespace midfea::bench {
namespace {

using Clock = std::chrono::steady_clock;

double milliseconds(Clock::duration span) { return std::chrono::duration<double, std::milli>(span).count(); }

std::vector<std::uint8_t> read_file(const char* path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

double median(std::vector<double> values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

double median_time(const std::function<void()>& work, double duration) {
  std::vector<double> times;
  for (const auto start = Clock::now(); times.empty() || milliseconds(Clock::now() - start) < duration;) {
    const auto before = Clock::now();
    work();
    times.push_back(milliseconds(Clock::now() - before));
  }
  return median(times);
}

// The core's integer kernel at its best: long sums of small weights, with everything in the first-level cache.
double multiply_adds_per_millisecond(double duration) {
  constexpr int outputs = 32, side = 8, width = 64, rows = 32;
  Maps input;
  input.resize({width + side, side, 4});
  std::vector<int> offsets;
  window_offsets(input, side, 1, offsets);
  const std::vector<std::int8_t> weights(std::size_t{outputs} * side * side * 4, 1);
  const Convolution kernel(weights, outputs);
  std::vector<std::int32_t> sums(kernel.sums_size(width));
  const auto run = [&] {
    for (int row = 0; row < rows; ++row) kernel.run(input.row(0, 0), offsets, width, sums.data());
  };
  return static_cast<double>(weights.size()) * width * rows / median_time(run, duration);
}

// A copy of the frame reads and writes each of its bytes.
double bytes_per_millisecond(const std::vector<std::uint8_t>& frame, double duration) {
  std::vector<std::uint8_t> copy(frame.size());
  const auto run = [&] { std::memcpy(copy.data(), frame.data(), frame.size()); };
  return 2 * static_cast<double>(frame.size()) / median_time(run, duration);
}

struct StageTimes {
  std::string_view stream;
  const char* stage = nullptr;
  std::vector<double> by_frame;  // summed over the scales
};

std::vector<StageTimes> time_stages(const Model& model, const Input& input, double duration) {
  std::vector<StageTimes> stages;
  std::size_t frames = 0;
  Clock::time_point last;
  const auto note = [&](std::string_view stream, const char* stage) {
    const double taken = milliseconds(Clock::now() - last);
    auto found = std::ranges::find_if(stages, [&](const StageTimes& known) {
      return known.stream == stream && std::strcmp(known.stage, stage) == 0;
    });
    if (found == stages.end()) found = stages.insert(found, {.stream = stream, .stage = stage});
    found->by_frame.resize(frames);
    found->by_frame.back() += taken;
    last = Clock::now();
  };
  Workspace workspace;
  workspace.extraction.on_stage = note;
  const auto predict = [&] {
    ++frames;
    last = Clock::now();
    model.predict(input, workspace);
  };
  median_time(predict, duration);
  return stages;
}

void report(const Model& model, const std::vector<std::uint8_t>& pixels, int width, int height, double duration) {
  const Input input{.image = ImageView::packed(pixels, width, height, 4)};
  Workspace workspace;
  const auto predict = [&] { model.predict(input, workspace); };
  median_time(predict, duration);  // V8 optimises meanwhile
  std::printf(R"({"frame":%g,)", median_time(predict, duration));
  std::printf(R"("multiplyAddRate":%g,"byteRate":%g,"stages":[)", multiply_adds_per_millisecond(duration / 4),
              bytes_per_millisecond(pixels, duration / 4));
  auto work = count_work(model, input.image);
  const char* separator = "";
  for (const StageTimes& stage : time_stages(model, input, duration)) {
    const std::string key = stage_key(stage.stream, stage.stage);
    std::printf(R"(%s{"name":"%s","ms":%g,"multiplyAdds":%g,"bytes":%g})", separator, key.c_str(),
                median(stage.by_frame), work[key].multiply_adds, work[key].bytes);
    separator = ",";
  }
  std::puts("]}");
}

}  // namespace
}  // namespace midfea::bench

int main(int argc, char** argv) try {
  using namespace midfea;
  if (argc != 6) throw std::invalid_argument("Usage: stage_times MODEL FRAME.rgba WIDTH HEIGHT MILLISECONDS");
  bench::report(Model::load(bench::read_file(argv[1])), bench::read_file(argv[2]), std::stoi(argv[3]),
                std::stoi(argv[4]), std::stod(argv[5]));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
