#include "core/image/framing.hpp"
#include "core/image/warp.hpp"
#include "tests/core/support.hpp"

namespace midfea::testing {
namespace {

Image resized(const ImageView& view, int width, int height, bool mirror = false) {
  Image result;
  const Region whole{0, 0, static_cast<float>(view.width), static_cast<float>(view.height)};
  Resampler().resample(view, whole, width, height, result, mirror);
  return result;
}

int channel_of(std::uint32_t pixel, int channel) { return static_cast<int>(pixel >> (8 * channel) & 255); }

int largest_difference(const Image& a, const Image& b) {
  int largest = 0;
  for (std::size_t i = 0; i < a.pixels.size() * 3; ++i) {
    largest = std::max(largest, std::abs(channel_of(a.pixels[i / 3], i % 3) - channel_of(b.pixels[i / 3], i % 3)));
  }
  return largest;
}

double area_mean(const Image& image, int channel, double left, double top, double width, double height) {
  const auto overlap = [](int pixel, double low, double size) {
    return std::min(pixel + 1.0, low + size) - std::max<double>(pixel, low);
  };
  double sum = 0;
  for (auto y = static_cast<int>(top); y < std::min<double>(top + height, image.height); ++y) {
    for (auto x = static_cast<int>(left); x < std::min<double>(left + width, image.width); ++x) {
      sum += overlap(x, left, width) * overlap(y, top, height) * channel_of(image.pixels[y * image.width + x], channel);
    }
  }
  return sum / (width * height);
}

}  // namespace

TEST_CASE("shrinking gives the mean of the area that each pixel covers") {
  Random random(3);
  for (int trial = 0; trial < 20; ++trial) {
    const int width = 1 + static_cast<int>(random.below(37)), height = 1 + static_cast<int>(random.below(37));
    const Image source = noise_picture(static_cast<int>(width * random.uniform(1, 6)),
                                       static_cast<int>(height * random.uniform(1, 6)), random);
    const double across = static_cast<double>(source.width) / width, down = static_cast<double>(source.height) / height;
    const Image expected = paint(width, height, [&](int x, int y) {
      const auto mean = [&](int c) {
        return static_cast<int>(std::lround(area_mean(source, c, x * across, y * down, across, down)));
      };
      return rgb(mean(0), mean(1), mean(2));
    });
    CHECK(largest_difference(resized(source.view(), width, height), expected) <= 2);
  }
}

TEST_CASE("a picture of the right size is untouched, and mirroring reverses its rows") {
  Random random(4);
  const Image source = noise_picture(53, 21, random);
  CHECK(resized(source.view(), 53, 21).pixels == source.pixels);
  CHECK(resized(source.view(), 53, 21, true).pixels ==
        paint(53, 21, [&](int x, int y) { return source.pixels[y * 53 + 52 - x]; }).pixels);
}

TEST_CASE("the same colours in any packed format give the same pixels") {
  Random random(5);
  const Image source = noise_picture(75, 41, random), expected = resized(source.view(), 32, 32);
  std::vector<std::uint8_t> rgb_bytes, bgra_bytes, grey_bytes;
  for (const std::uint32_t pixel : source.pixels) {
    for (const int c : {0, 1, 2}) rgb_bytes.push_back(channel_of(pixel, c));
    for (const int c : {2, 1, 0, 3}) bgra_bytes.push_back(channel_of(pixel, c));
    grey_bytes.push_back(channel_of(pixel, 1));
  }
  ImageView bgra = ImageView::packed(bgra_bytes, 75, 41, 4);
  bgra.format = PixelFormat::bgra;
  CHECK(resized(bgra, 32, 32).pixels == expected.pixels);
  CHECK(resized(ImageView::packed(rgb_bytes, 75, 41, 3), 32, 32).pixels == expected.pixels);
  const Image green =
      paint(32, 32, [&](int x, int y) { return channel_of(expected.pixels[y * 32 + x], 1) * 0x010101U | 0xff000000; });
  CHECK(resized(ImageView::packed(grey_bytes, 75, 41, 1), 32, 32).pixels == green.pixels);
}

TEST_CASE("YUV planes of odd sizes give the standard colours") {
  const std::vector<std::uint8_t> luma(37 * 23, 81), u(19 * 12, 90), v(19 * 12, 240);
  std::vector<std::uint8_t> uv(38 * 12);
  for (std::size_t i = 0; i < uv.size(); ++i) uv[i] = i % 2 == 0 ? 90 : 240;
  const Image red = paint(8, 8, [](int, int) { return rgb(255, 0, 0); });
  const ImageView i420{37, 23, PixelFormat::i420, {{{luma.data(), 37}, {u.data(), 19}, {v.data(), 19}}}};
  const ImageView nv12{37, 23, PixelFormat::nv12, {{{luma.data(), 37}, {uv.data(), 38}}}};
  CHECK(largest_difference(resized(i420, 8, 8), red) <= 1);
  CHECK(largest_difference(resized(nv12, 8, 8), red) <= 1);
}

TEST_CASE("transparent pixels show white, whatever colour they hide") {
  const std::vector<std::uint8_t> pixels = {200, 0, 30, 0, 0, 0, 0, 128, 10, 20, 30, 255};
  CHECK(resized(ImageView::packed(pixels, 3, 1, 4), 3, 1).pixels ==
        std::vector{rgb(255, 255, 255), rgb(127, 127, 127), rgb(10, 20, 30)});
}

TEST_CASE("every fit copes with one pixel and with a panorama") {
  Resampler resampler;
  Image framed;
  for (const auto fit : {format::Fit::cover, format::Fit::contain, format::Fit::stretch}) {
    for (const auto& [width, height] : {std::pair(1, 1), {9001, 2}, {2, 9001}}) {
      const Image source = paint(width, height, [](int, int) { return rgb(9, 99, 199); });
      frame_image(source.view(), {.width = 40, .height = 30, .fit = fit}, resampler, framed);
      CHECK(framed.pixels == std::vector(1200, rgb(9, 99, 199)));
    }
  }
  const Region region = seen_region({.width = 128, .height = 128}, 640, 480);
  CHECK(std::array{region.x, region.y, region.width, region.height} == std::array<float, 4>{80, 0, 480, 480});
}

TEST_CASE("pictures without pixels, too large or of the wrong length are refused") {
  CHECK(refusal([] { check_image_size(0, 5); }).starts_with("BAD_IMAGE"));
  CHECK(refusal([] { check_image_size(60000, 60000); }).starts_with("TOO_LARGE"));
  CHECK(refusal([] { ImageView::packed(std::vector<std::uint8_t>(15), 2, 2, 4); }).starts_with("BAD_IMAGE"));
}

TEST_CASE("a warp by nothing, or by a quarter turn, moves whole pixels") {
  Random random(6);
  const Image source = noise_picture(20, 20, random);
  Image result;
  Warper(source).warp({}, result);
  CHECK(result.pixels == source.pixels);
  Warper(source).warp({.tilt = 1}, result);
  CHECK(result.pixels == paint(20, 20, [&](int x, int y) { return source.pixels[x * 20 + 19 - y]; }).pixels);
}

}  // namespace midfea::testing
