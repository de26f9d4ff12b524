#include "core/features/network/network.hpp"

#include <fstream>
#include <iterator>

#include "core/features/mean_pyramid.hpp"
#include "core/features/network/rice_code.hpp"
#include "core/math/dot_products.hpp"
#include "core/train/dictionary/shared_dictionary.hpp"
#include "tests/core/support.hpp"

namespace midfea::testing {
namespace {

struct PlainMaps {
  int width, height, channels, zero;
  std::vector<int> levels;

  int at(int x, int y, int channel) const {
    return x < 0 || y < 0 || x >= width || y >= height ? zero : levels[(y * width + x) * channels + channel];
  }
};

PlainMaps plain(const PixelMaps& maps) {
  PlainMaps result{maps.shape.width, maps.shape.height, maps.shape.channels, maps.zero};
  for (int i = 0; i < result.width * result.height; ++i) {
    result.levels.insert(result.levels.end(), maps.at(i, 0), maps.at(i, 0) + result.channels);
  }
  return result;
}

std::vector<std::uint8_t> rice_code(const std::vector<std::int8_t>& weights, int low_bits) {
  std::vector<bool> bits;
  for (const int weight : weights) {
    const int number = weight < 0 ? -2 * weight - 1 : 2 * weight;
    bits.resize(bits.size() + (number >> low_bits));
    bits.push_back(true);
    for (int bit = 0; bit < low_bits; ++bit) bits.push_back((number >> bit & 1) != 0);
  }
  std::vector<std::uint8_t> bytes((bits.size() + 7) / 8);
  for (std::size_t i = 0; i < bits.size(); ++i) bytes[i / 8] |= static_cast<int>(bits[i]) << i % 8;
  return bytes;
}

// The formula of network.fbs, written out.
PlainMaps plain_layer(const format::NetworkLayerSpec& layer, const std::vector<std::int8_t>& weights,
                      const std::vector<PlainMaps>& earlier) {
  const PlainMaps& input = earlier.back();
  const int stride = layer.stride, size = layer.size, depth = layer.depthwise ? 1 : input.channels;
  PlainMaps result{(input.width + stride - 1) / stride, (input.height + stride - 1) / stride, layer.outputs,
                   layer.zero};
  for (int i = 0; i < result.width * result.height * result.channels; ++i) {
    const int output = i % result.channels, x = i / result.channels % result.width,
              y = i / result.channels / result.width;
    int sum = layer.biases[output];
    for (int tap = 0; tap < size * size * depth; ++tap) {
      sum += weights[output * size * size * depth + tap] * input.at(x * stride + tap / depth % size - size / 2,
                                                                    y * stride + tap / depth / size - size / 2,
                                                                    layer.depthwise ? output : tap % depth);
    }
    const int base = layer.skip > 0 ? earlier[earlier.size() - layer.skip].levels[i] : layer.zero;
    result.levels.push_back(
        std::clamp(static_cast<int>(std::lrint(static_cast<float>(sum) * layer.scales[output])) + base, 0, 127));
  }
  return result;
}

// Adds the layer to the network, and its result to `maps`. The weights lean to one sign, to provoke an overflow.
void add_random_layer(format::NetworkLayerSpec layer, format::NetworkSpec& network, std::vector<PlainMaps>& maps,
                      Random& random) {
  const int length = layer.size * layer.size * (layer.depthwise ? 1 : maps.back().channels);
  const int largest = layer.depthwise ? std::min(516 / length, 127) : random.below(2) == 0 ? 127 : 9;
  std::vector<std::int8_t> weights = random_weights(layer.outputs * length, largest, random);
  std::fill_n(weights.begin(), length, largest);
  std::fill_n(weights.begin() + length, length, -largest);
  for (int output = 0; output < layer.outputs; ++output) {
    layer.biases.push_back(-50 * std::reduce(&weights[output * length], &weights[output * length] + length, 0));
    layer.scales.push_back(random.uniform(-2, 2) / static_cast<float>(largest * std::sqrt(length)));
  }
  layer.low_bits = random.below(8);
  layer.weights = rice_code(weights, layer.low_bits);
  maps.push_back(plain_layer(layer, weights, maps));
  network.layers.push_back(std::make_unique<format::NetworkLayerSpec>(std::move(layer)));
}

format::NetworkSpec general_network() { return *network_stream().front.AsNetwork(); }

}  // namespace

TEST_CASE("the network runner agrees with a plain version on random networks and sizes") {
  NetworkScratch scratch;
  for (int seed = 0; seed < 24; ++seed) {
    Random random(seed);
    const Image picture = noise_picture(1 + random.below(23), 1 + random.below(17), random);
    std::vector<PlainMaps> maps{{picture.width, picture.height, 4, 64}};
    for (const std::uint32_t pixel : picture.pixels) {
      for (int channel = 0; channel < 4; ++channel)
        maps[0].levels.push_back(channel < 3 ? pixel >> (8 * channel + 1) & 127 : 0);
    }
    const auto one_of = [&](auto... options) { return std::array{options...}[random.below(sizeof...(options))]; };
    const auto odd = [&] { return static_cast<std::uint8_t>(one_of(1, 3, 5)); };
    const auto zero = [&] { return static_cast<std::uint8_t>(one_of(0, 64)); };
    const auto narrow = static_cast<std::uint16_t>(one_of(4, 20, 32)),
               wide = static_cast<std::uint16_t>(one_of(36, 64, 100));
    format::NetworkSpec spec;
    for (const format::NetworkLayerSpec& layer : std::vector<format::NetworkLayerSpec>{
             {.outputs = narrow, .size = odd(), .stride = 2, .zero = zero()},
             {.outputs = wide, .size = 1, .stride = 1, .zero = zero()},
             {.outputs = wide, .size = odd(), .stride = 1, .depthwise = true, .zero = zero()},
             {.outputs = narrow, .size = odd(), .stride = 1, .zero = zero(), .skip = 3},
             {.outputs = narrow, .size = odd(), .stride = 2, .depthwise = true, .zero = zero()},
             {.outputs = wide, .size = odd(), .stride = 2, .zero = 64}}) {
      add_random_layer(layer, spec, maps, random);
    }

    CAPTURE(seed);
    const Network network(spec);
    CHECK(plain(network.run(picture, scratch)).levels == maps[6].levels);
    CHECK(plain(*network.maps_at(2, scratch)).levels == maps[4].levels);
    CHECK(plain(*network.maps_at(4, scratch)).levels == maps[5].levels);
    CHECK(network.maps_at(16, scratch) == nullptr);
  }
}

TEST_CASE("the general network gives the levels that PyTorch gave") {
  const Image pattern = paint(101, 75, [](int x, int y) {
    return rgb((x * x + y * y) / 16 % 256, (x / 12 + y / 9) % 2 * 200, (3 * x + y) % 256);
  });
  std::ifstream file(MIDFEA_SOURCE_DIR "/tests/core/network-answers.bin", std::ios::binary);
  const std::vector<int> expected{std::istreambuf_iterator<char>(file), {}};
  NetworkScratch scratch;
  const Network network(general_network());
  CHECK(plain(network.run(pattern, scratch)).levels == expected);
  CHECK(std::ranges::max(expected) > 20);
  CHECK(network.maps_at(8, scratch)->shape.width == 13);
  CHECK(network.maps_at(16, scratch)->shape.height == 5);
}

TEST_CASE("a network whose parts do not fit together is refused") {
  using Spec = format::NetworkSpec;
  const std::vector<std::function<void(Spec&)>> faults = {
      [](Spec& spec) { spec.layers.clear(); },
      [](Spec& spec) { spec.layers[1]->weights.resize(spec.layers[1]->weights.size() - 1); },
      [](Spec& spec) { std::ranges::fill(spec.layers[1]->weights, 0); },
      [](Spec& spec) { spec.layers[1]->scales[3] = NAN; },
      [](Spec& spec) { spec.layers[1]->biases[3] = INT32_MIN; },
      [](Spec& spec) { spec.layers[1]->skip = 1; },
      [](Spec& spec) { spec.layers[2]->skip = 9; },
      [](Spec& spec) { spec.layers[2]->stride = 0; },
      [](Spec& spec) { spec.layers[0]->depthwise = true; }};
  for (const auto& fault : faults) {
    Spec spec = general_network();
    fault(spec);
    CHECK(refusal([&] { Network{spec}; }).starts_with("BAD_MODEL"));
  }
}

TEST_CASE("a mean pyramid pools roots of means, and shares out all of the evidence") {
  Random random(30);
  std::vector<ScaleState> state(1);
  const Maps& maps = state[0].maps = random_maps({4, 2, 8}, random);
  const format::MeanPyramidSpec spec{.cells = {1, 2}, .centre = std::vector<float>(8, 6.5F)};
  const MeanPyramid pyramid(spec, maps.shape());
  std::vector<std::uint8_t> levels(2 * row_alignment);
  StageScratch scratch;
  pyramid.pool(state, levels.data(), scratch);

  std::vector<double> expected;
  for (int i = 0; i < 32; ++i) {
    const int channel = i % 8, x = i / 8 % 2 * 2, y = i / 16;
    expected.push_back(std::sqrt((maps.at(channel, x, y) + maps.at(channel, x + 1, y)) / 2.0) - 6.5);
  }
  const double largest = std::max(std::ranges::max(expected), -std::ranges::min(expected));
  for (int i = 0; i < 32; ++i)
    CHECK(std::abs(levels[row_alignment + i] - feature_zero - 63 * expected[i] / largest) < 0.51);

  std::vector<float> evidence(levels.size());
  evidence[row_alignment + 8 + 3] = 2;
  const std::vector<float> map = pyramid.locate(state, evidence.data())[0].data;
  CHECK(std::abs(map[2] + map[3] - 2) < 1e-3F);
  CHECK(std::ranges::count(map, 0.0F) == 6);
}

}  // namespace midfea::testing
