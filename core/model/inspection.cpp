#include "core/model/inspection.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"

namespace midfea {
namespace {

constexpr int heat_side = 32;

void require_picture(const Model& model) {
  if (!model.needs_picture()) throw Error(ErrorCode::bad_model, "This model sees feature vectors, and no picture.");
}

// Adds a stream's evidence to the heat map, keeping its total: each heat cell takes the positions that it overlaps.
void add_heat(const StageView& evidence, bool mirror, std::vector<float>& heat) {
  const auto covered = [](int cell, int positions) {
    const int first = cell * positions / heat_side;
    return std::pair(first, std::max((cell + 1) * positions / heat_side, first + 1));
  };
  const float density = static_cast<float>(evidence.width * evidence.height) / (heat_side * heat_side);
  for (int cell = 0; cell < heat_side * heat_side; ++cell) {
    const int column = mirror ? heat_side - 1 - cell % heat_side : cell % heat_side;
    const auto [left, right] = covered(column, evidence.width);
    const auto [top, bottom] = covered(cell / heat_side, evidence.height);
    float sum = 0;
    for (int y = top; y < bottom; ++y) {
      for (int x = left; x < right; ++x) sum += evidence.data[y * evidence.width + x];
    }
    heat[cell] += sum * density / static_cast<float>((right - left) * (bottom - top));
  }
}

// A position's evidence comes from the window around it, so the map is blurred to about that size.
void blur(std::vector<float>& heat) {
  std::vector<float> turned(heat.size());
  for (int pass = 0; pass < 6; ++pass, heat.swap(turned)) {
    for (int y = 0; y < heat_side; ++y) {
      const float* row = &heat[y * heat_side];
      for (int x = 0; x < heat_side; ++x) {
        turned[x * heat_side + y] = row[std::max(x - 1, 0)] + row[x] + row[std::min(x + 1, heat_side - 1)];
      }
    }
  }
}

StageView heat_map(const Model& model, std::span<const float> weights, Workspace& workspace) {
  StageView heat{"", "evidence", StageView::Kind::magnitudes, heat_side, heat_side, 1};
  heat.data.resize(static_cast<std::size_t>(heat_side) * heat_side);
  for (const StageView& evidence : model.extractor().locate(weights, workspace.extraction)) {
    add_heat(evidence, model.framing().mirror, heat.data);
  }
  blur(heat.data);
  // Evidence against counts towards the scale, so that a class with little for it stays dim.
  const auto [lowest, highest] = std::ranges::minmax(heat.data);
  const float scale = std::max({highest, -lowest / 2, 1e-30F});
  for (float& value : heat.data) value = std::max(value, 0.0F) / scale;
  return heat;
}

StageView view_picture(const Image& picture) {
  StageView view{"", "picture", StageView::Kind::picture, picture.width, picture.height, 3};
  view.data.reserve(3 * picture.pixels.size());
  for (int channel = 0; channel < 3; ++channel) {
    for (const std::uint32_t pixel : picture.pixels)
      view.data.push_back(static_cast<float>(pixel >> (8 * channel) & 255) / 255);
  }
  return view;
}

}  // namespace

StageView explain(const Model& model, const Input& input, int label, Workspace& workspace) {
  require_picture(model);
  if (model.is_regressor()) {
    label = 0;
  } else if (label < 0 || label >= model.labels().size()) {
    throw Error(ErrorCode::bad_setting, "The model has no class number " + std::to_string(label) + ".");
  }
  return heat_map(model, model.head().class_weights(model.predict(input, workspace), label), workspace);
}

StageView view_neuron(const Model& model, const Input& input, int neuron, Workspace& workspace) {
  require_picture(model);
  const std::vector<float> weights = model.head().neuron_weights(neuron);
  model.predict(input, workspace);
  return heat_map(model, weights, workspace);
}

std::vector<StageView> view_stages(const Model& model, const Input& input, Workspace& workspace) {
  std::vector<StageView> views;
  {
    // The workspace must let go of the views even if the input is refused.
    const auto stop_looking = [](StageScratch* scratch) { scratch->views = nullptr; };
    const std::unique_ptr<StageScratch, decltype(stop_looking)> looking(&workspace.extraction.stage);
    looking->views = &views;
    model.predict(input, workspace);
  }
  if (model.needs_picture()) views.insert(views.begin(), view_picture(workspace.extraction.framed));
  if (const int neurons = model.head().neurons(); neurons > 0) {
    views.push_back({"", "neurons", StageView::Kind::magnitudes, neurons, 1, 1, workspace.prediction.neurons});
  }
  return views;
}

std::vector<StageView> view_filters(const Model& model) {
  std::vector<StageView> views;
  for (const Stream& stream : model.extractor().streams()) {
    for (StageView& view : stream.filters()) views.push_back(std::move(view));
  }
  return views;
}

std::vector<int> neuron_classes(const Model& model) {
  const auto& neurons = model.spec().neurons;
  return neurons ? std::vector<int>(neurons->classes.begin(), neurons->classes.end()) : std::vector<int>();
}

}  // namespace midfea
