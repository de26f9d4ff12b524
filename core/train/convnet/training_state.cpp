#include "core/train/convnet/training_state.hpp"

#include <cstring>
#include <string_view>
#include <utility>

namespace midfea::convnet {
namespace {

// Raise it whenever transfer_state() changes, so that an older checkpoint is ignored.
constexpr std::uint64_t layout_version = 1;

// Passes every number that training changes to `transfer(address, bytes)`, which may read or write it.
template <typename Transfer>
void transfer_state(TrainingState& state, Transfer transfer) {
  const auto number = [&](auto& value) { transfer(&value, sizeof value); };
  const auto array = [&](std::vector<float>& values) {
    std::size_t size = values.size();
    number(size);
    values.resize(size);
    if (size > 0) transfer(values.data(), size * sizeof(float));
  };
  number(state.stages_learned);
  number(state.steps);
  for (Stage& stage : state.network.stages) {
    for (const std::span<float> values : stage.parameters()) transfer(values.data(), values.size_bytes());
    std::vector<float> dictionary = std::move(stage.dictionary.weights);
    array(dictionary);
    stage.dictionary = stage.filters;
    stage.dictionary.weights = std::move(dictionary);
    number(stage.sparsity);
    array(stage.losses);
  }
  for (auto* values : {&state.softmax.centre, &state.softmax.weights, &state.softmax.biases}) array(*values);
  for (Adam& adam : state.optimisers) {
    array(adam.mean);
    array(adam.square);
  }
}

}  // namespace

TrainingState::TrainingState(Network start) : network(std::move(start)) { optimisers.resize(parameters().size()); }

std::vector<std::span<float>> TrainingState::parameters() {
  std::vector<std::span<float>> all;
  for (Stage& stage : network.stages) {
    for (const std::span<float> values : stage.parameters()) all.push_back(values);
  }
  all.emplace_back(softmax.weights);
  all.emplace_back(softmax.biases);
  return all;
}

std::vector<std::uint8_t> TrainingState::checkpoint(std::uint64_t run) {
  std::vector<std::uint8_t> bytes(sizeof run);
  transfer_state(*this, [&](const void* address, std::size_t size) {
    const auto* first = static_cast<const std::uint8_t*>(address);
    bytes.insert(bytes.end(), first, first + size);
  });
  const std::uint64_t seal = fingerprint(run + layout_version, std::as_bytes(std::span(bytes).subspan(sizeof run)));
  std::memcpy(bytes.data(), &seal, sizeof seal);
  return bytes;
}

void TrainingState::resume(std::span<const std::uint8_t> checkpoint, std::uint64_t run) {
  if (checkpoint.size() <= sizeof run) return;
  std::span<const std::uint8_t> rest = checkpoint.subspan(sizeof run);
  const std::uint64_t seal = fingerprint(run + layout_version, std::as_bytes(rest));
  if (std::memcmp(checkpoint.data(), &seal, sizeof seal) != 0) return;
  transfer_state(*this, [&](void* address, std::size_t size) {
    std::memcpy(address, rest.data(), size);
    rest = rest.subspan(size);
  });
}

std::uint64_t fingerprint(std::uint64_t so_far, std::span<const std::byte> bytes) {
  const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  return Random(so_far, std::hash<std::string_view>()(text)).next();
}

}  // namespace midfea::convnet
