// Usage: inference_times PICTURE...
// Learns a first stage's dictionary. Then prints, as JSON, the processor time of some steps of steepest descent on
// crops of the pictures, and the time that ConvCoD takes to the same loss.
#include <cstdio>
#include <ctime>
#include <stdexcept>
#include <vector>

#include "cli/data/file_tree.hpp"
#include "core/image/framing.hpp"
#include "core/train/convnet/coordinate_descent.hpp"
#include "core/train/convnet/options.hpp"
#include "core/train/convnet/steepest_descent.hpp"

namespace midfea::convnet {
namespace {

constexpr int crop_count = 6;
constexpr std::size_t most_coordinate_steps = 100'000;

template <typename Work>
double milliseconds_of(Work work) {
  const std::clock_t start = std::clock();
  work();
  return 1000. * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

std::vector<Tensor> read_pictures(std::span<char*> paths) {
  std::vector<Tensor> pictures;
  Resampler resampler;
  Image framed;
  ContrastState state;
  for (const char* path : paths) {
    frame_image(cli::list_pictures(path)[0].picture().view(), {.width = 143, .height = 143}, resampler, framed);
    normalise_picture(Network().contrast, framed, pictures.emplace_back(), state);
  }
  return pictures;
}

Tensor masked_centre(const Tensor& picture, int side, int filter_size) {
  Tensor crop({1, side, side});
  const int margin = (picture.width - side) / 2;
  for (int y = 0; y < side; ++y) std::copy_n(picture.row(0, margin + y) + margin, side, crop.row(0, y));
  mask_border(filter_size, crop);
  return crop;
}

void race(const FilterBank& dictionary, std::span<const Tensor> pictures, int side, int descent_steps) {
  CoordinateDescent solver;
  const double tensor = milliseconds_of([&] { solver.set_dictionary(dictionary); });
  double coordinate = 0;
  double steepest = 0;
  Tensor code;
  Tensor residual;
  for (const Tensor& picture : pictures) {
    const Tensor crop = masked_centre(picture, side, dictionary.size);
    const CodingProblem problem{crop, usual_sparsity};
    steepest += milliseconds_of([&] { steepest_descent(dictionary, problem, descent_steps, code); });
    const double goal = coding_loss(dictionary, problem, code, residual);

    // ConvCoD does not track its loss, so it runs afresh with ever more steps, and the first run to get there counts.
    for (std::size_t steps = 16;; steps += steps / 4) {
      if (steps > most_coordinate_steps) throw std::runtime_error("ConvCoD did not reach steepest descent's loss.");
      const double taken = milliseconds_of([&] { solver.solve(problem, 0, steps, code); });
      if (coding_loss(dictionary, problem, code, residual) > goal) continue;
      coordinate += taken;
      break;
    }
  }
  const auto count = static_cast<double>(pictures.size());
  std::printf("{\"side\":%d,\"steps\":%d,\"tensor\":%g,\"coordinate\":%g,\"steepest\":%g}\n", side, descent_steps,
              tensor, coordinate / count, steepest / count);
}

void run(std::span<char*> paths) {
  const std::vector<Tensor> pictures = read_pictures(paths);
  Random random(1);
  Stage stage = Stage::random(1, {}, random);
  learn_stage(stage, pictures, {.sparsity = usual_sparsity, .samples = 1000}, 1).finish();
  const auto some = std::span(pictures).first(std::min<std::size_t>(crop_count, pictures.size()));
  for (const int side : {25, 64}) {
    for (const int steps : {50, 500}) race(stage.dictionary, some, side, steps);
  }
}

}  // namespace
}  // namespace midfea::convnet

// NOLINTNEXTLINE(bugprone-exception-escape): a benchmark may end with the exception's own message.
int main(int count, char** arguments) { midfea::convnet::run(std::span(arguments, count).subspan(1)); }
