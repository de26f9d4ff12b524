#pragma once

#include <vector>

#include "core/features/stage_view.hpp"
#include "core/model/model.hpp"

namespace midfea {

// Where the evidence for a class lies: one channel from 0 to 1 over seen_region(), the same way round as the source.
// For a regressor `label` is ignored, and the evidence is for a larger value.
StageView explain(const Model& model, const Input& input, int label, Workspace& workspace);

// What every stage makes of the input, in order, starting with the framed picture and ending with the NS neurons.
std::vector<StageView> view_stages(const Model& model, const Input& input, Workspace& workspace);

// The learned filters of each stage that has some, a channel each.
std::vector<StageView> view_filters(const Model& model);

// Top-down, through the decoder: the parts of the input that a neuron responds to, in the form that explain() gives.
StageView view_neuron(const Model& model, const Input& input, int neuron, Workspace& workspace);

// The class that each NS neuron fires for most; for a regressor, the bin of targets, counted from the lowest.
std::vector<int> neuron_classes(const Model& model);

}  // namespace midfea
