#include "core/train/convnet/options.hpp"

#include <string>

#include "core/features/convnet/network_check.hpp"

namespace midfea::convnet {

void ConvnetOptions::declare(Settings& settings) {
  settings.choice("convnet", training, {"U", "U+", "UU", "U+U+", "R", "R+", "RR", "R+R+"},
                  "a letter for each stage: U is learned by sparse coding, R is random; + then trains with labels");
  settings.choice("convnet.encoder", encoder, {"tanh", "shrinkage"}, "the encoder's nonlinearity");
  settings.choice("convnet.inference", inference, {"coordinate", "steepest"}, "the descent that finds sparse codes");
  settings.toggle("convnet.patches", patches, "code single patches, not whole crops by convolution");
  settings.number("convnet.trials", sparsity_trials, 2, 10, "sparsities from 0.1 to 3 that validation chooses from");
  for (std::size_t i = 0; i < stages.size(); ++i) {
    const std::string key = "stage" + std::to_string(i + 1) + ".";
    auto& [layout, coding] = stages[i];
    settings.number(key + "maps", layout.maps, 2, most_maps, "filters");
    settings.number(key + "size", layout.size, 2, 15, "a filter's side");
    if (i > 0) settings.number(key + "fan-in", layout.fan_in, 2, most_maps, "maps of the stage before that each reads");
    settings.number(key + "pool", layout.pool, 1, widest_window, "the side of the mean pooling");
    settings.number(key + "stride", layout.stride, 1, widest_window, "from one pooled square to the next");
    settings.number(key + "sparsity", coding.sparsity, 0, 100, "weight of the codes' L1 norm; 0 chooses by validation");
    settings.number(key + "samples", coding.samples, 64, 10'000'000, "crops that sparse coding learns from");
    settings.number(key + "crop", coding.crop, 2, 256, "the side of those crops");
  }
  settings.number("convnet.epochs", fine_tuning.epochs, 1, 1000, "passes of training with labels");
  settings.number("convnet.rate", fine_tuning.rate, 0, 0.2F, "its first step, as a share of a typical weight");
  settings.number("convnet.dropout", fine_tuning.dropout, 0, 0.9F, "the share of features that it hides each time");
  settings.number("convnet.jitter", fine_tuning.jitter, 0, 3, "how far it shifts, zooms and tilts each picture");
}

}  // namespace midfea::convnet
