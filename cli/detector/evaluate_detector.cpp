#include <algorithm>
#include <iterator>
#include <utility>

#include "cli/detector/annotations.hpp"
#include "cli/detector/commands.hpp"
#include "cli/report/html.hpp"
#include "cli/report/json.hpp"
#include "cli/system/console.hpp"
#include "cli/system/output_file.hpp"
#include "cli/system/text.hpp"
#include "core/base/error.hpp"
#include "core/model/detector/detector.hpp"
#include "core/model/detector/miss_rate.hpp"

namespace midfea::cli {
namespace {

// Low enough for the curve to pass one false positive per frame.
constexpr float faintest = 0.001F;

// Only the corners of the staircase: the fewest misses at each rate of false positives.
std::vector<OperatingPoint> corners(const MissRateCurve& curve) {
  std::vector<OperatingPoint> kept;
  for (const OperatingPoint& point : curve.points()) {
    if (!kept.empty() && kept.back().miss_rate == point.miss_rate) continue;
    if (!kept.empty() && kept.back().false_positives == point.false_positives) kept.pop_back();
    kept.push_back(point);
  }
  return kept;
}

std::string as_json(const MissRateCurve& curve, std::size_t skipped) {
  const auto entry = [](const OperatingPoint& point) {
    return Json{{"threshold", json_number(point.threshold)},
                {"falsePositivesPerFrame", point.false_positives},
                {"missRate", point.miss_rate}};
  };
  Json json{{"frames", curve.frames()}, {"objects", curve.objects()}, {"skipped", skipped}};
  json.update(entry(curve.at_threshold(DetectOptions().threshold)));
  json["missRateAtOne"] = curve.at_false_positives(1).miss_rate;
  json["missRateAtTenth"] = curve.at_false_positives(0.1).miss_rate;
  json["logAverageMissRate"] = curve.log_average();
  json["curve"] = Json::array();
  for (const OperatingPoint& point : corners(curve)) json["curve"].push_back(entry(point));
  return json_line(json);
}

std::string summary(const MissRateCurve& curve) {
  return counted(curve.objects(), "object") + " in " + counted(curve.frames(), "frame") +
         ". The log-average miss rate is " + percent(curve.log_average()) + ".";
}

Table operating_points(const MissRateCurve& curve) {
  Table table{{{"Operating point", "Threshold", "Miss rate", "False positives per frame"}}};
  const auto add = [&](const std::string& name, const OperatingPoint& point) {
    table.rows.push_back(
        {name, with_decimals(point.threshold, 3), percent(point.miss_rate), with_decimals(point.false_positives, 2)});
  };
  add("The default", curve.at_threshold(DetectOptions().threshold));
  add("Up to 1 false positive per frame", curve.at_false_positives(1));
  add("Up to 0.1", curve.at_false_positives(0.1));
  return table;
}

std::string as_page(const std::string& title, const MissRateCurve& curve) {
  // A logarithmic axis has no place for "none", so that stands at half of one in all.
  const double least = 0.5 / curve.frames();
  Plot::Series steps;
  double misses = 100;
  for (const OperatingPoint& point : corners(curve)) {
    const double rate = std::max(point.false_positives, least);
    if (rate > least) steps.points.push_back({rate, misses});
    misses = 100 * point.miss_rate;
    steps.points.push_back({rate, misses});
  }
  if (steps.points.empty()) steps.points.push_back({least, misses});
  steps.points.push_back({std::max(1.0, steps.points.back().x), misses});

  HtmlPage page(title);
  page.paragraph(summary(curve));
  page.table(operating_points(curve));
  page.heading("Miss rate against false positives");
  page.plot({{"False positives per frame", true}, {"Miss rate, %"}, {steps}});
  page.paragraph("A box finds an object if their intersection over union is above 0.5 and no better box has found it.");
  return page.html();
}

}  // namespace

void evaluate_detector(format::ModelSpec spec, const EvalOptions& options) {
  const Detector detector(std::move(spec));
  if (!options.regress.empty() || !options.embedding.empty()) {
    throw Error(ErrorCode::bad_setting, "A detector takes neither --regress nor --embedding. Leave them out.");
  }
  detector.check({.min_height = options.min_height});
  std::vector<Annotated> pictures;
  for (const fs::path& path : options.data) {
    if (fs::is_directory(path) || extension_of(path) == ".zip") {
      throw Error(ErrorCode::bad_data, "A detector is scored on a CSV of path,x,y,width,height, not on " +
                                           path.string() + ". Give pictures without objects as --backgrounds.");
    }
    std::ranges::move(read_boxes(path), std::back_inserter(pictures));
  }
  add_pictures(options.backgrounds, pictures);

  MissRateCurve curve;
  const std::size_t skipped =
      for_each_picture("detecting", pictures, [&](const Annotated& picture, const ImageView& view) {
        thread_local DetectorWorkspace workspace;
        return [&, found = detector.detect(view, {faintest, options.min_height}, workspace)] {
          curve.add_frame(found, picture.boxes);
        };
      });
  if (curve.objects() == 0) throw Error(ErrorCode::bad_data, "None of the pictures with boxes could be read.");

  print(options.json ? as_json(curve, skipped) : summary(curve) + "\n\n" + table_text(operating_points(curve)));
  if (!options.report.empty()) {
    write_file(options.report, as_page(options.model.filename().string() + " on " + options.data[0].string(), curve));
  }
}

}  // namespace midfea::cli
