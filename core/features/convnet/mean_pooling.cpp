#include "core/features/convnet/mean_pooling.hpp"

#include <algorithm>

namespace midfea::convnet {

Shape window_positions(Shape input, int maps, int window, int step) {
  if (input.height < window || input.width < window) return {maps, 0, 0};
  return {maps, (input.height - window) / step + 1, (input.width - window) / step + 1};
}

void pool_means(const Tensor& input, int pool, int stride, Tensor& output, std::vector<float>& sums) {
  output.reshape(window_positions(input, input.maps, pool, stride));
  if (pool == 1 && stride == 1) {
    output.values = input.values;
    return;
  }
  const int width = input.width;
  const float share = 1.F / (pool * pool);
  sums.resize(width);
  float* columns = sums.data();
  for (int map = 0; map < input.maps; ++map) {
    for (int y = 0; y < output.height; ++y) {
      const float* top = input.row(map, y * stride);
      std::copy_n(top, width, columns);
      for (int dy = 1; dy < pool; ++dy) {
        for (int x = 0; x < width; ++x) columns[x] += top[dy * width + x];
      }
      float* means = output.row(map, y);
      for (int x = 0; x < output.width; ++x) {
        float sum = 0;
        for (int dx = 0; dx < pool; ++dx) sum += columns[x * stride + dx];
        means[x] = sum * share;
      }
    }
  }
}

}  // namespace midfea::convnet
