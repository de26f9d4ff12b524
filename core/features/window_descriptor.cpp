#include "core/features/window_descriptor.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"

namespace midfea {

WindowDescriptor::WindowDescriptor(const format::WindowDescriptorSpec& spec)
    : size_(spec.size), spacing_(spec.spacing), most_rows_(spec.most_rows), scales_(spec.scales), biases_(spec.biases) {
  const std::size_t outputs = scales_.size();
  const auto modest = [](float value) { return std::abs(value) <= 1e6F; };
  check_model(size_ >= 1 && size_ <= 8 && spacing_ >= 1 && outputs >= 4 && outputs <= 256 && outputs % 4 == 0 &&
                  biases_.size() == outputs && !spec.weights.empty() && spec.weights.size() <= outputs * 65536 &&
                  spec.weights.size() % (outputs * 4) == 0 && std::ranges::all_of(scales_, modest) &&
                  std::ranges::all_of(biases_, modest),
              name());
  convolution_ = Convolution(spec.weights, static_cast<int>(outputs));
}

Shape WindowDescriptor::shape(Shape input) const {
  check_model(convolution_.taps() == size_ * size_ * input.groups(), name());
  const int reach = (size_ - 1) * spacing_;
  return {input.width - reach, std::min(input.height - reach, most_rows_), convolution_.outputs()};
}

void WindowDescriptor::run(const Maps& input, Maps& result, StageScratch& scratch) const {
  result.resize(shape(input.shape()), 64);
  std::int32_t* sums = grown(scratch.sums, convolution_.sums_size(result.width()));
  window_offsets(input, size_, spacing_, scratch.offsets);
  const int rows = input.height() - (size_ - 1) * spacing_;
  for (int y = 0; y < result.height(); ++y) {
    convolution_.run(input.row(0, (2 * y + 1) * rows / (2 * result.height())), scratch.offsets, result.width(), sums);
    requantise(sums, scales_.data(), biases_.data(), result, y);
  }
}

}  // namespace midfea
