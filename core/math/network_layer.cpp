#include "core/math/network_layer.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "core/math/accumulators.hpp"

namespace midfea {
namespace {

using simd::Ints;
using simd::Shorts;

// A vector of results holds this many channels. It comes from four vectors of sums, of which number i holds byte i of
// every lane, so that shifts alone put it together.
constexpr int block = simd::Bytes::size;
constexpr int depthwise_blocks = std::max(32 / block, 1);
// With four vectors each, two positions' sums and operands fill the sixteen registers of x86.
constexpr int tile_positions = 2;
// This many positions' inputs stay in the first cache while every block of filters passes over them.
constexpr int band_positions = 36;

int place_of(int channel) { return channel / block * block + channel % 4 * simd::lanes + channel % block / 4; }

[[gnu::always_inline]] inline Ints to_levels(const Ints (&sums)[4], const float* scales, Ints base) {
  const auto rounded = [&](int i) {
    return simd::as<Ints>(xsimd::to_float(sums[i]) * simd::Floats::load_unaligned(scales + i * simd::lanes) +
                          simd::rounder);
  };
  const auto clamped = [&](int i, Shorts bases) {
    const Shorts levels = simd::as<Shorts>((rounded(i) & 0xffff) | (rounded(i + 2) << 16)) + bases;
    return xsimd::min(xsimd::max(levels, Shorts(0)), Shorts(Maps::highest));
  };
  return simd::as<Ints>(clamped(0, simd::even_unsigned(base)) | (clamped(1, simd::odd_unsigned(base)) << 8));
}

// One block of filters, and the positions to apply it to.
struct DenseJob {
  const std::uint8_t* inputs;
  int input_pitch;
  int positions;
  const std::int32_t* weights;
  const NetworkLayer::Run* runs;
  const std::int32_t* biases;
  const float* scales;
  const std::uint8_t* added;
  int zero;
  std::uint8_t* results;
  int pitch;
};

template <typename Sum>
[[gnu::noinline]] void dense_block(const DenseJob& job) {
  for (int position = 0; position < job.positions; position += tile_positions) {
    Ints totals[tile_positions][4];
    simd::unrolled<4>([&](int v) { totals[0][v] = totals[1][v] = simd::load(job.biases + v * simd::lanes); });
    const auto* first = reinterpret_cast<const std::int32_t*>(job.inputs + position * job.input_pitch);
    const auto* second = reinterpret_cast<const std::int32_t*>(job.inputs + (position + 1) * job.input_pitch);
    const std::int32_t* weights = job.weights;
    for (const NetworkLayer::Run* run = job.runs;; ++run) {
      Sum sums[tile_positions][4];
      const std::int32_t* const end = first + run->length;
#pragma GCC unroll 1
      do {
        const Ints quads[tile_positions] = {Ints(*first++), Ints(*second++)};
        simd::unrolled<Sum::parts>([&](int part) {
          const Ints left = Sum::activation_part(quads[0], part), right = Sum::activation_part(quads[1], part);
          simd::unrolled<4>([&](int v) {
            const Ints factors = simd::load(weights + (part * 4 + v) * simd::lanes);
            sums[0][v].add(left, factors);
            sums[1][v].add(right, factors);
          });
        });
        weights += Sum::parts * block;
      } while (first != end);
      simd::unrolled<tile_positions * 4>([&](int i) { totals[i / 4][i % 4] += sums[i / 4][i % 4].total(0); });
      if (run->last) break;
    }
    simd::unrolled<tile_positions>([&](int p) {
      const int at = (position + p) * job.pitch;
      const Ints base = job.added != nullptr ? simd::load(job.added + at) : Ints(job.zero * 0x01010101);
      simd::store(job.results + at, to_levels(totals[p], job.scales, base));
    });
  }
}

bool sums_in_halves() { return simd::has_byte_dot && !simd::has_quad_dot(); }
int weight_parts() { return simd::has_byte_dot || simd::has_quad_dot() ? 1 : simd::ShortSum::parts; }

// Where the sums are 16 bits wide, cuts filters wherever one more step could overflow a half lane of one of them.
void append_runs(std::span<const std::int8_t> filters, int length, std::vector<NetworkLayer::Run>& runs) {
  constexpr int most = INT16_MAX / Maps::highest;
  const int halves = sums_in_halves() ? 2 * static_cast<int>(filters.size()) / length : 0;
  std::array<int, 2 * block> above{}, below{};
  const auto take_step = [&](int step) {
    int furthest = 0;
    for (int half = 0; half < halves; ++half) {
      const std::int8_t* pair = &filters[half / 2 * length + 4 * step + half % 2 * 2];
      above[half] += std::max<int>(pair[0], 0) + std::max<int>(pair[1], 0);
      below[half] -= std::min<int>(pair[0], 0) + std::min<int>(pair[1], 0);
      furthest = std::max({furthest, above[half], below[half]});
    }
    return furthest;
  };
  runs.emplace_back();
  for (int step = 0; step < length / 4; ++step) {
    if (take_step(step) > most) {
      runs.emplace_back();
      above = below = {};
      take_step(step);
    }
    ++runs.back().length;
  }
  runs.back().last = true;
}

struct Tap {
  const std::uint8_t* input;
  const std::int32_t* weights;
};

[[gnu::noinline]] void depthwise_position(std::span<const Tap> taps, const std::int16_t* starts,
                                          const std::int32_t* biases, const float* scales, int zero, int pitch,
                                          std::uint8_t* result) {
  for (int channel = 0; channel < pitch; channel += depthwise_blocks * block) {
    Shorts sums[2 * depthwise_blocks];
    simd::unrolled<2 * depthwise_blocks>(
        [&](int i) { sums[i] = Shorts::load_unaligned(starts + channel + i * block / 2); });
#pragma GCC unroll 1
    for (const Tap& tap : taps) {
      const std::uint8_t* input = tap.input + channel;
      const std::int32_t* weights = tap.weights + channel / 2;
      simd::unrolled<depthwise_blocks>([&](int b) {
        const Ints quads = simd::load(input + b * block);
        sums[2 * b] += simd::even_unsigned(quads) * simd::as<Shorts>(simd::load(weights + 2 * b * simd::lanes));
        sums[2 * b + 1] +=
            simd::odd_unsigned(quads) * simd::as<Shorts>(simd::load(weights + (2 * b + 1) * simd::lanes));
      });
    }
    simd::unrolled<depthwise_blocks>([&](int b) {
      const int at = channel + b * block;
      Ints totals[4];
      simd::unrolled<4>([&](int v) {
        const auto pairs = simd::as<xsimd::batch<std::uint32_t>>(sums[2 * b + v % 2]);
        totals[v] = simd::as<Ints>(v < 2 ? pairs & 0xffffU : pairs >> 16) + simd::load(biases + at + v * simd::lanes);
      });
      simd::store(result + at, to_levels(totals, scales + at, Ints(zero * 0x01010101)));
    });
  }
}

}  // namespace

NetworkLayer::NetworkLayer(const Layout& layout, std::span<const std::int8_t> weights,
                           std::span<const std::int32_t> biases, std::span<const float> scales)
    : layout_(layout), pitch_(round_up(layout.outputs, depthwise_blocks * block)), biases_(pitch_), scales_(pitch_) {
  for (int output = 0; output < layout.outputs; ++output) {
    biases_[place_of(output)] = biases[output];
    scales_[place_of(output)] = scales[output];
  }
  if (layout.depthwise) {
    pack_depthwise(weights);
  } else {
    pack_dense(weights);
  }
}

void NetworkLayer::pack_dense(std::span<const std::int8_t> weights) {
  const int length = layout_.filter_length(), steps = length / 4, parts = weight_parts();
  weights_.resize(static_cast<std::size_t>(pitch_) * steps * parts);
  for (int first = 0; first < layout_.outputs; first += block) {
    const int count = std::min(block, layout_.outputs - first);
    append_runs(weights.subspan(first * length, count * length), length, runs_);
    for (int step = 0; step < steps; ++step) {
      std::array<std::int32_t, block> quads{};
      for (int i = 0; i < count; ++i) std::memcpy(&quads[place_of(i)], &weights[(first + i) * length + 4 * step], 4);
      std::int32_t* packed = &weights_[(first * steps + step * block) * parts];
      for (int i = 0; i < parts * block; i += simd::lanes) {
        const Ints whole = simd::load(&quads[i % block]);
        simd::store(packed + i, parts == 1 ? whole : simd::ShortSum::weight_part(whole, i / block));
      }
    }
  }
}

// Within a block, the even channels come first.
void NetworkLayer::pack_depthwise(std::span<const std::int8_t> weights) {
  const int taps = layout_.filter_length();
  std::vector<std::int16_t> shorts(static_cast<std::size_t>(taps) * pitch_);
  starts_.resize(pitch_);
  for (int output = 0; output < layout_.outputs; ++output) {
    const int place = output / block * block + output % 2 * block / 2 + output % block / 2;
    int lowest = 0;
    for (int tap = 0; tap < taps; ++tap) {
      shorts[tap * pitch_ + place] = std::int16_t{weights[output * taps + tap]};
      lowest += std::min<int>(weights[output * taps + tap], 0) * Maps::highest;
    }
    starts_[place] = static_cast<std::int16_t>(-lowest);
    biases_[place_of(output)] += lowest;
  }
  weights_.resize(shorts.size() / 2);
  std::memcpy(weights_.data(), shorts.data(), 2 * shorts.size());
}

Shape NetworkLayer::shape(Shape input) const {
  return {(input.width - 1) / layout_.stride + 1, (input.height - 1) / layout_.stride + 1, layout_.outputs};
}

void NetworkLayer::run(const PixelMaps& input, const PixelMaps* added, PixelMaps& result, Scratch& scratch) const {
  result.resize(shape(input.shape), layout_.zero, pitch_);
  scratch.blank.assign(input.pitch + PixelMaps::slack, static_cast<std::uint8_t>(input.zero));
  if (layout_.depthwise) return run_depthwise(input, result, scratch);
  run_dense(input, added, result, scratch);
}

// Lays out each window of a row of results as the filters are. A copy runs on into the next, which overwrites that.
void NetworkLayer::gather_windows(const PixelMaps& input, int y, int width, Scratch& scratch) const {
  const int size = layout_.size, stride = layout_.stride, channels = layout_.inputs;
  scratch.windows.resize(
      std::max<std::size_t>(scratch.windows.size(), (width + 1) * layout_.filter_length() + PixelMaps::slack));
  std::uint8_t* next = scratch.windows.data();
  const auto append = [&next](const std::uint8_t* source, int bytes) {
    for (int i = 0; i < bytes; i += 16) std::memcpy(next + i, source + i, 16);
    next += bytes;
  };
  const Shape edges = input.shape;
  const int pitch = input.pitch, top = y * stride - size / 2;
  const std::uint8_t *levels = input.levels.data(), *blank = scratch.blank.data();
  for (int x = 0; x < width; ++x) {
    const int left = x * stride - size / 2;
    const bool unbroken = left >= 0 && left + size <= edges.width && pitch == channels;
    for (int row = top; row < top + size; ++row) {
      const bool inside = row >= 0 && row < edges.height;
      if (inside && unbroken) {
        append(levels + (row * edges.width + left) * pitch, size * channels);
        continue;
      }
      for (int column = left; column < left + size; ++column) {
        const bool present = inside && column >= 0 && column < edges.width;
        append(present ? levels + (row * edges.width + column) * pitch : blank, channels);
      }
    }
  }
}

void NetworkLayer::run_dense(const PixelMaps& input, const PixelMaps* added, PixelMaps& result,
                             Scratch& scratch) const {
  auto* kernel = dense_block<std::conditional_t<simd::has_byte_dot, simd::HalfSum, simd::ShortSum>>;
  if (simd::has_quad_dot()) kernel = dense_block<simd::QuadSum>;
  const bool in_place = layout_.size == 1 && layout_.stride == 1;
  const int width = result.shape.width, area = width * result.shape.height, band = in_place ? band_positions : width;
  const std::size_t per_output = weights_.size() / pitch_;
  for (int start = 0; start < area; start += band) {
    if (!in_place) gather_windows(input, start / width, width, scratch);
    const Run* runs = runs_.data();
    for (int first = 0; first < layout_.outputs; first += block) {
      kernel({.inputs = in_place ? input.at(start, 0) : scratch.windows.data(),
              .input_pitch = in_place ? input.pitch : layout_.filter_length(),
              .positions = std::min(band, area - start),
              .weights = &weights_[first * per_output],
              .runs = runs,
              .biases = &biases_[first],
              .scales = &scales_[first],
              .added = added != nullptr ? added->at(start, 0) + first : nullptr,
              .zero = layout_.zero,
              .results = result.at(start, 0) + first,
              .pitch = pitch_});
      while (!runs->last) ++runs;
      ++runs;
    }
  }
}

void NetworkLayer::run_depthwise(const PixelMaps& input, PixelMaps& result, Scratch& scratch) const {
  const int size = layout_.size, stride = layout_.stride;
  std::array<Tap, largest_size * largest_size> taps{};
  for (int y = 0; y < result.shape.height; ++y) {
    for (int x = 0; x < result.shape.width; ++x) {
      std::size_t count = 0;
      const std::int32_t* weights = weights_.data();
      for (int row = y * stride - size / 2; row <= y * stride + size / 2; ++row) {
        for (int column = x * stride - size / 2; column <= x * stride + size / 2; ++column, weights += pitch_ / 2) {
          if (row >= 0 && row < input.shape.height && column >= 0 && column < input.shape.width) {
            taps[count++] = {input.at(column, row), weights};
          } else if (input.zero != 0) {
            taps[count++] = {scratch.blank.data(), weights};
          }
        }
      }
      depthwise_position({taps.data(), count}, starts_.data(), biases_.data(), scales_.data(), layout_.zero, pitch_,
                         result.at(x, y));
    }
  }
}

}  // namespace midfea
