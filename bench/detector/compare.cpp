// compare_detectors accuracy|crops FOLDER CONTENDER...
// compare_detectors speed PICTURE CONTENDER...
// Prints a line of JSON for each contender.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <exception>
#include <opencv2/imgcodecs.hpp>
#include <string>
#include <vector>

#include "bench/detector/contenders.hpp"
#include "bench/detector/test_set.hpp"
#include "core/model/detector/miss_rate.hpp"

namespace midfea::bench {
namespace {

void print_curve(const char* name, const MissRateCurve& curve, const char* end) {
  const OperatingPoint usual = curve.at_threshold(0.5F);
  std::printf(R"("%s":{"atOne":%.4f,"atTenth":%.4f,"logAverage":%.4f,"missRate":%.4f,"falsePositives":%.3f}%s)", name,
              curve.at_false_positives(1).miss_rate, curve.at_false_positives(0.1).miss_rate, curve.log_average(),
              usual.miss_rate, usual.false_positives, end);
}

void measure_accuracy(const TestSet& set, const Contender& contender) {
  MissRateCurve crops;
  for (const cv::Mat& background : set.backgrounds) crops.add_frame(contender.search(background), {});
  MissRateCurve pasted = crops;
  MissRateCurve scenes;
  for (const auto& [picture, person] : set.crops) crops.add_crop(contender.search(picture), person);
  for (const auto& [picture, person] : set.scenes) {
    const std::vector<Detection> found = contender.search(picture);
    pasted.add_crop(found, person);
    scenes.add_frame(found, {&person, 1});
  }
  std::printf("{");
  print_curve("crops", crops, ",");
  print_curve("pasted", pasted, ",");
  print_curve("scenes", scenes, "}\n");
}

// The contenders take turns, so that a slow spell falls on all alike.
void measure_speed(const cv::Mat& frame, const std::vector<Contender>& contenders) {
  constexpr int rounds = 21;
  std::vector<std::vector<double>> times(contenders.size());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < contenders.size(); ++i) {
      const auto start = std::chrono::steady_clock::now();
      contenders[i].detect(frame);
      times[i].push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
  }
  for (std::vector<double>& milliseconds : times) {
    std::ranges::sort(milliseconds);
    std::printf("%.3f\n", milliseconds[rounds / 2]);
  }
}

void run(const std::vector<std::string>& arguments) {
  std::vector<Contender> contenders;
  for (std::size_t i = 2; i < arguments.size(); ++i) contenders.push_back(make_contender(arguments[i]));
  if (arguments.at(0) == "speed") return measure_speed(cv::imread(arguments.at(1), cv::IMREAD_GRAYSCALE), contenders);
  TestSet set = load_test_set(arguments.at(1));
  if (arguments[0] == "crops") set.scenes.clear();
  for (const Contender& contender : contenders) measure_accuracy(set, contender);
}

}  // namespace
}  // namespace midfea::bench

int main(int count, char** arguments) {
  try {
    midfea::bench::run({arguments + 1, arguments + count});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
