#include <algorithm>
#include <numeric>

#include "cli/commands/inference.hpp"
#include "cli/report/drawing.hpp"
#include "cli/report/gallery.hpp"
#include "cli/system/console.hpp"
#include "cli/system/text.hpp"
#include "cli/system/threads.hpp"
#include "core/image/framing.hpp"
#include "core/model/inspection.hpp"
#include "core/train/convnet/coding_views.hpp"

namespace midfea::cli {
namespace {

constexpr std::size_t most_samples = 2000;
constexpr std::size_t most_neurons_of_data = 60;
constexpr std::size_t most_neurons_of_picture = 12;

template <typename T>
std::vector<T> evenly_chosen(const std::vector<T>& all, std::size_t most) {
  std::vector<T> chosen(std::min(all.size(), most));
  for (std::size_t i = 0; i < chosen.size(); ++i) chosen[i] = all[i * all.size() / chosen.size()];
  return chosen;
}

template <typename Key>
std::vector<int> order_by(std::size_t count, Key key) {
  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, key);
  return order;
}

const format::ConvNetworkSpec* network_of(const Model& model) {
  const auto& streams = model.spec().streams;
  return streams.empty() ? nullptr : streams[0].front.AsConvNetwork();
}

Plot loss_curves(const format::ConvNetworkSpec& network) {
  Plot plot{{"Updates of the dictionary"}, {"Loss, as a share of an empty code's"}};
  for (const auto& stage : network.stages) {
    Plot::Series curve{"stage " + std::to_string(plot.series.size() + 1) + ", sparsity " +
                       with_digits(stage->sparsity, 2)};
    for (const float loss : stage->losses) curve.points.push_back({static_cast<double>(curve.points.size()), loss});
    if (!curve.points.empty()) plot.series.push_back(std::move(curve));
  }
  return plot;
}

class Inspector {
 public:
  Inspector(const Model& model, Gallery& gallery) : model_(model), gallery_(gallery), classes_(neuron_classes(model)) {}

  void show_filters() {
    const std::vector<StageView> views = view_filters(model_);
    if (!views.empty()) gallery_.section("Filters", "What the model learned to look for. Mid-grey is zero.");
    for (const StageView& view : views) gallery_.add(view);
    const Plot curves = network_of(model_) ? loss_curves(*network_of(model_)) : Plot();
    if (!curves.series.empty()) gallery_.add("loss curve", curves);
  }

  void show_picture(const Item& item) {
    const LoadedItem loaded = load(item);
    const Input input = loaded.input();
    const Prediction prediction = model_.predict(input, workspace_);
    gallery_.section("Stages", "What each stage makes of " + item.file.path + ", in order.");
    for (const StageView& view : view_stages(model_, input, workspace_)) gallery_.add(view);
    if (!model_.needs_picture()) return;
    if (const auto* network = network_of(model_)) show_sparse_coding(*network);

    const std::string answer =
        model_.is_regressor()
            ? "a larger value; the answer is " + value_text(model_, prediction.value, 4)
            : model_.labels()[prediction.label] + " (" + percent(prediction.scores[prediction.label]) + ")";
    gallery_.section("Evidence", "The bright parts speak for " + answer + ".");
    gallery_.add("heat map", "heat map",
                 draw_heat(seen(input, 320), explain(model_, input, prediction.label, workspace_)));
    if (classes_.empty()) return;

    gallery_.section("The most active neurons", "The parts that each responds to, top-down through the decoder.");
    std::vector<int> neurons = order_by(classes_.size(), [&](int neuron) { return -prediction.neurons[neuron]; });
    neurons.resize(std::min(neurons.size(), most_neurons_of_picture));
    for (const int neuron : neurons) show_neuron(input, neuron, prediction.neurons[neuron]);
  }

  void show_data(const Dataset& data) {
    if (classes_.empty()) {
      warn("This model has no NS layer, so there are no neurons to show on the data.");
      return;
    }
    const std::vector<Firing> firings = fire(data);
    const std::vector<int> neurons = order_by(classes_.size(), [&](int neuron) { return classes_[neuron]; });
    std::vector<float> matrix;
    for (const int neuron : neurons) {
      for (const Firing& firing : firings) matrix.push_back(firing.neurons[neuron]);
    }
    gallery_.section("Activations",
                     "A row for each neuron and a column for each sample, both in order of class or of value. "
                     "Selective neurons make blocks along the diagonal.");
    gallery_.add("activation matrix", counted(neurons.size(), "neuron") + " by " + counted(firings.size(), "sample"),
                 draw_matrix(matrix, static_cast<int>(firings.size()), static_cast<int>(neurons.size())));
    if (!model_.needs_picture()) return;

    gallery_.section("What each neuron responds to", "The sample that excites it most, and the parts of it that do.");
    for (const int neuron : evenly_chosen(neurons, most_neurons_of_data)) {
      const Firing& best =
          *std::ranges::max_element(firings, {}, [&](const Firing& firing) { return firing.neurons[neuron]; });
      show_neuron(load(*best.item).input(), neuron, best.neurons[neuron]);
    }
  }

 private:
  struct Firing {
    const Item* item;
    std::vector<float> neurons;
  };

  void show_sparse_coding(const format::ConvNetworkSpec& network) {
    const std::vector<StageView> views = convnet::view_sparse_coding(network, workspace_.extraction.framed);
    if (!views.empty())
      gallery_.section("Sparse coding", "The codes that each encoder imitates, and what they rebuild.");
    for (const StageView& view : views) gallery_.add(view);
  }

  LoadedItem load(const Item& item) const {
    std::string problem;
    if (std::optional<LoadedItem> loaded = load_item(model_, item, problem)) return std::move(*loaded);
    throw Error(ErrorCode::bad_image, problem);
  }

  // The part of the picture that the model sees, the same way round as the source.
  Image seen(const Input& input, int side) const {
    const Region region = seen_region(model_.framing(), input.image.width, input.image.height);
    const auto scaled = [&](float length) {
      return std::max(1, static_cast<int>(length * side / std::max(region.width, region.height)));
    };
    Image image;
    Resampler().resample(input.image, region, scaled(region.width), scaled(region.height), image);
    return image;
  }

  void show_neuron(const Input& input, int neuron, float activation) {
    const std::string name = "neuron " + std::to_string(neuron);
    const std::string owner =
        model_.is_regressor() ? "bin " + std::to_string(classes_[neuron]) : model_.labels()[classes_[neuron]];
    gallery_.add(name, name + ", of " + owner + ": " + with_decimals(activation, 2),
                 draw_heat(seen(input, 150), view_neuron(model_, input, neuron, workspace_)));
  }

  std::vector<Firing> fire(const Dataset& data) const {
    const std::span<const std::string> labels = model_.labels();
    std::vector<std::pair<std::ptrdiff_t, double>> ranks;
    ranks.reserve(data.items.size());
    for (const Item& item : data.items)
      ranks.emplace_back(std::ranges::find(labels, item.label) - labels.begin(), item.value.value_or(0));
    const std::vector<int> order =
        evenly_chosen(order_by(ranks.size(), [&](int index) { return ranks[index]; }), most_samples);

    std::vector<Firing> firings;
    parallel_in_order("firing neurons", order.size(), [&](std::size_t index) -> std::function<void()> {
      const Item& item = data.items[order[index]];
      std::string problem;
      const std::optional<LoadedItem> loaded = load_item(model_, item, problem);
      if (!loaded) return [problem] { warn_skipped(problem); };
      return [&firings, firing = Firing{&item, model_.predict(loaded->input(), thread_workspace()).neurons}] {
        firings.push_back(firing);
      };
    });
    if (firings.empty()) throw Error(ErrorCode::bad_data, "None of the pictures could be read.");
    return firings;
  }

  const Model& model_;
  Gallery& gallery_;
  std::vector<int> classes_;  // of each neuron
  Workspace workspace_;
};

}  // namespace

void inspect(const InspectOptions& options) {
  const Model model = load_model(options.model);
  Dataset picture{.items = {{.file = {options.image}}}};
  if (!options.image.empty()) fit_to_model(picture, model, options.embedding);
  const Dataset data =
      options.data.empty() ? Dataset() : load_data_for(model, options, {.value_column = value_column(model)});

  std::vector<fs::path> inputs = options.inputs();
  inputs.push_back(options.image);
  for (const Item& item : data.items) inputs.emplace_back(item.file.path);
  Gallery gallery(options.output, "Inside " + options.model.filename().string(), std::move(inputs));
  Inspector inspector(model, gallery);
  inspector.show_filters();
  if (!options.image.empty()) inspector.show_picture(picture.items[0]);
  if (!options.data.empty()) inspector.show_data(data);
  gallery.finish();
  if (options.image.empty() && options.data.empty())
    note("Give an IMAGE to see its maps, and --data to see the neurons.");
}

}  // namespace midfea::cli
