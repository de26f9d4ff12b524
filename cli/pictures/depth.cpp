#include "cli/pictures/depth.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <vector>

#include "cli/system/text.hpp"
#include "core/base/error.hpp"

namespace midfea::cli {
namespace {

constexpr double most_measured_pixels = 1 << 17;
constexpr double extreme_share = 0.001;

int colour_bands(const VipsPicture& image) { return image->Bands < 3 ? 1 : 3; }

// Its lowest value and its extent.
std::pair<double, double> declared_range(const VipsPicture& image) {
  if (vips_band_format_isfloat(image->BandFmt) != 0) return {0, 1};
  double pnm_maximum = 0;
  if (vips_image_get_typeof(image.get(), "ppm-max-value") != 0)
    vips_image_get_double(image.get(), "ppm-max-value", &pnm_maximum);
  if (pnm_maximum > 0) return {0, pnm_maximum};
  const double count = std::exp2(8.0 * static_cast<double>(vips_format_sizeof(image->BandFmt)));
  return {vips_band_format_isuint(image->BandFmt) != 0 ? 0 : -count / 2, count - 1};
}

}  // namespace

bool is_deep(const VipsPicture& image) {
  static constexpr VipsInterpretation plain[] = {
      VIPS_INTERPRETATION_B_W,   VIPS_INTERPRETATION_GREY16, VIPS_INTERPRETATION_sRGB,     VIPS_INTERPRETATION_RGB,
      VIPS_INTERPRETATION_RGB16, VIPS_INTERPRETATION_scRGB,  VIPS_INTERPRETATION_MULTIBAND};
  // libvips takes every float RGB file for linear light, but only JPEG XL says so.
  const char* loader = "";
  if (vips_image_get_typeof(image.get(), VIPS_META_LOADER) != 0)
    vips_image_get_string(image.get(), VIPS_META_LOADER, &loader);
  if (image->Type == VIPS_INTERPRETATION_scRGB && std::string_view(loader).starts_with("jxl")) return false;
  return vips_format_sizeof(image->BandFmt) > 1 && vips_band_format_iscomplex(image->BandFmt) == 0 &&
         std::ranges::count(plain, image->Type) > 0;
}

Levels measure_levels(VipsPicture image) {
  const auto [lowest, extent] = declared_range(image);
  const int step = static_cast<int>(std::ceil(std::sqrt(1.0 * image->Xsize * image->Ysize / most_measured_pixels)));
  apply(image, vips_extract_band, 0, "n", colour_bands(image));
  apply(image, vips_subsample, std::min(step, image->Xsize), std::min(step, image->Ysize));
  apply(image, vips_linear1, 1 / extent, -lowest / extent);
  apply(image, vips_cast_float);
  const Bytes bytes = pull_rows(image);
  std::vector<float> values(bytes.size() / sizeof(float));
  std::memcpy(values.data(), bytes.data(), bytes.size());
  // Maps and depth cameras mark a missing value by NaN or by the largest float.
  std::erase_if(values, [](float value) { return !(std::abs(value) < 1e30F); });
  if (values.empty()) throw Damaged();
  const auto ranked = [&](double share) {
    const auto place = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, place);
    return *place;
  };
  return {ranked(extreme_share), ranked(1 - extreme_share)};
}

void scale_levels(VipsPicture& image, std::optional<Levels> levels) {
  const auto [lowest, extent] = declared_range(image);
  const bool is_plain = image->BandFmt == VIPS_FORMAT_UCHAR ? extent == 255 : extent == 65535 && lowest == 0;
  if (!levels && (is_plain || (image->BandFmt != VIPS_FORMAT_UCHAR && !is_deep(image)))) return;
  const auto [black, white] = levels.value_or(Levels());
  // Alpha has no window. The half rounds what the cast cuts off.
  std::vector<double> gains(image->Bands, 255 / extent);
  std::vector<double> offsets(image->Bands, 0.5 - lowest * gains[0]);
  for (int band = 0; band < colour_bands(image); ++band) {
    gains[band] /= white - black;
    offsets[band] = 0.5 - (lowest + black * extent) * gains[band];
  }
  apply(image, vips_linear, gains.data(), offsets.data(), image->Bands);
  apply(image, vips_cast_uchar);
  apply(image, vips_copy, "interpretation", image->Bands < 3 ? VIPS_INTERPRETATION_B_W : VIPS_INTERPRETATION_sRGB);
}

Levels usual_float_levels(Levels used) {
  // Resizing and sharpening overshoot a little.
  for (const float white : {1.F, 255.F}) {
    if (used.black > -0.25F * white && used.white < 1.25F * white) return {0, white};
  }
  throw Error(ErrorCode::bad_image, "Its values run from " + with_digits(used.black, 4) + " to " +
                                        with_digits(used.white, 4) + ", and nothing says which are black and white. " +
                                        "Scale them from 0 to 1, or train the model on such pictures.");
}

}  // namespace midfea::cli
