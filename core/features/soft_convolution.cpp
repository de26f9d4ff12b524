#include "core/features/soft_convolution.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/error.hpp"
#include "core/math/accumulators.hpp"

namespace midfea {
namespace {

using simd::Floats;
using simd::Ints;

constexpr int phases = 4;

// The four steps at one position, for display. The hot path below skips the second, which the fourth cancels.
void show_steps(std::span<const float> responses, bool rectify, float noise_floor, int position,
                std::span<StageView> steps) {
  const auto count = static_cast<float>(responses.size());
  const auto rectified = [rectify](float response) { return rectify ? std::abs(response) : response; };
  float squares = 1e-6F, mean = 0, kept_squares = noise_floor * noise_floor;
  for (const float response : responses) {
    squares += response * response;
    mean += rectified(response) / count;
  }
  const auto kept = [&](float response) { return std::max(rectified(response) - mean, 0.0F); };
  for (const float response : responses) kept_squares += kept(response) * kept(response);
  for (std::size_t k = 0; k < responses.size(); ++k) {
    const float response = responses[k];
    const std::array values = {response / 64, rectified(response) / std::sqrt(squares),
                               kept(response) / std::sqrt(squares), kept(response) / std::sqrt(kept_squares)};
    for (std::size_t i = 0; i < values.size(); ++i) {
      steps[i].data[k * steps[i].width * steps[i].height + position] = values[i];
    }
  }
}

// `fixed_count` is 0 for any number of filters. Knowing it keeps their responses in registers.
template <int fixed_count>
[[gnu::noinline]] void soften_row(const format::SoftConvolutionSpec& spec, const std::int32_t* centres,
                                  const std::int32_t* sums, Maps& result, int y) {
  const int count = fixed_count != 0 ? fixed_count : static_cast<int>(spec.steps.size());
  constexpr int room = fixed_count != 0 ? fixed_count : SoftConvolution::most_filters;
  const int width = result.width(), length = Convolution::row_length(width), plane = result.plane();
  const float* steps = spec.steps.data();
  const float floor_squared = spec.noise_floor * spec.noise_floor, share = 1 / static_cast<float>(count);
  const Ints sign_mask(spec.rectify ? INT32_MAX : -1);
  std::int32_t* row = result.row(0, y);
  for (int x = 0; x < width; x += simd::lanes) {
    // Floats that are not negative compare as their bits do, and an integer maximum is cheaper in WebAssembly.
    Ints largest[room];
    for (int k = 0; k < round_up(count, 4); ++k) largest[k] = Ints(0);
#pragma GCC unroll 1
    for (int phase = 0; phase < phases; ++phase) {
      Floats responses[room], mean(0), squares(floor_squared);
      for (int k = 0; k < count; ++k) {
        const Floats response = xsimd::to_float(simd::load(sums + (phase * count + k) * length + x) - centres[k]);
        responses[k] = simd::as<Floats>(simd::as<Ints>(response * steps[k]) & sign_mask);
        mean += responses[k];
      }
      mean *= share;
      for (int k = 0; k < count; ++k) {
        responses[k] = simd::as<Floats>(xsimd::max(simd::as<Ints>(responses[k] - mean), Ints(0)));
        squares += responses[k] * responses[k];
      }
      const Floats scale = simd::divide(Floats(Maps::highest), simd::square_root(squares));
      for (int k = 0; k < count; ++k) largest[k] = xsimd::max(largest[k], simd::as<Ints>(responses[k] * scale));
    }
    for (int k = 0; k < count; k += 4) {
      Ints quad(0);
      simd::unrolled<4>([&](int c) { quad |= simd::round(simd::as<Floats>(largest[k + c])) << (8 * c); });
      simd::store(row + k / 4 * plane + x, quad);
    }
  }
}

}  // namespace

SoftConvolution::SoftConvolution(const format::SoftConvolutionSpec& spec) : spec_(spec) {
  const int size = spec.size;
  check_model(size >= 2 && size <= 15 && count() >= 2 && count() <= most_filters &&
                  spec.filters.size() == count() * size * size && spec.noise_floor >= 1e-3F &&
                  spec.noise_floor <= 1e4F &&
                  std::ranges::all_of(spec.steps, [](float step) { return step > 0 && step <= 1; }),
              "soft convolution");
  const int taps = window() * window();
  std::vector<std::int8_t> weights(static_cast<std::size_t>(phases) * count() * taps * 4);
  centres_.resize(count());
  for (int k = 0; k < count(); ++k) {
    for (int i = 0; i < size * size; ++i) {
      const std::int8_t weight = spec.filters[k * size * size + i];
      centres_[k] += 64 * weight;
      for (int phase = 0; phase < phases; ++phase) {
        const int x = i % size + phase % 2, y = i / size + phase / 2;
        weights[((phase * count() + k) * taps + y / 2 * window() + x / 2) * 4 + y % 2 * 2 + x % 2] = weight;
      }
    }
  }
  convolution_ = Convolution(weights, phases * count());
}

Shape SoftConvolution::shape(Shape input) const {
  check_model(input.channels == 4, "soft convolution's input");
  return {input.width - window() + 1, input.height - window() + 1, count()};
}

void SoftConvolution::run(const Maps& quads, Maps& result, StageScratch& scratch) const {
  result.resize(shape(quads.shape()));
  const int width = result.width(), length = Convolution::row_length(width);
  std::int32_t* sums = grown(scratch.sums, convolution_.sums_size(width));
  window_offsets(quads, window(), 1, scratch.offsets);

  std::span<StageView> steps;
  if (scratch.views != nullptr) {
    for (const char* step : {"convolution", "normalised", "thresholded", "soft convolution"}) {
      const bool is_signed = step[0] == 'c' || (step[0] == 'n' && !spec_.rectify);
      scratch.views->push_back(
          {"", step, is_signed ? StageView::Kind::deviations : StageView::Kind::magnitudes, 2 * width,
           2 * result.height(), count(),
           std::vector<float>(static_cast<std::size_t>(phases) * width * result.height() * count())});
    }
    steps = std::span(*scratch.views).last(4);
  }

  for (int y = 0; y < result.height(); ++y) {
    convolution_.run(quads.row(0, y), scratch.offsets, width, sums);
    (count() == 8 ? soften_row<8> : soften_row<0>)(spec_, centres_.data(), sums, result, y);
    for (int i = 0; !steps.empty() && i < phases * width; ++i) {
      const int x = i / phases, phase = i % phases;
      std::array<float, most_filters> responses{};
      for (int k = 0; k < count(); ++k) {
        responses[k] = static_cast<float>(sums[(phase * count() + k) * length + x] - centres_[k]) * spec_.steps[k];
      }
      show_steps(std::span(responses).first(count()), spec_.rectify, spec_.noise_floor,
                 (2 * y + phase / 2) * 2 * width + 2 * x + phase % 2, steps);
    }
  }
}

std::vector<StageView> SoftConvolution::filters() const {
  StageView view{"", "filters", StageView::Kind::deviations, spec_.size, spec_.size, count()};
  for (std::size_t i = 0; i < spec_.filters.size(); ++i) {
    view.data.push_back(static_cast<float>(spec_.filters[i]) * spec_.steps[i / (spec_.size * spec_.size)]);
  }
  return {view};
}

}  // namespace midfea
