#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "cli/report/evaluation.hpp"
#include "core/model/model.hpp"

namespace midfea::cli {

// Predicts the items on all threads. `classes` numbers every label of the items and of the model. A picture that cannot
// be read has no outcome, and `skip` hears the reason.
std::vector<Outcome> test_model(const Model& model, std::span<const Item* const> items,
                                const std::map<std::string, int>& classes,
                                const std::function<void(const Item&, const std::string&)>& skip);

}  // namespace midfea::cli
