#include "core/format/model_file.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <string>
#include <string_view>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"

namespace midfea {
namespace {

constexpr std::array<char, 8> signature = {'\x89', 'M', 'I', 'D', 'F', 'E', 'A', '\n'};
constexpr std::uint32_t format_version = 2;

// Little-endian, like FlatBuffers and every target.
struct Header {
  std::array<char, 8> signature;
  std::uint32_t version;
  std::uint32_t length;
  std::uint64_t checksum;
};

// FNV-1a over 64-bit words. Each round is one-to-one, so damage within a word always shows.
std::uint64_t checksum_of(std::span<const std::uint8_t> payload) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (std::size_t i = 0; i < payload.size(); i += 8) {
    std::uint64_t word = 0;
    std::memcpy(&word, &payload[i], std::min<std::size_t>(8, payload.size() - i));
    hash = (hash ^ word) * 0x100000001b3;
    hash ^= hash >> 32;
  }
  return hash;
}

[[noreturn]] void refuse_stranger(std::span<const std::uint8_t> file) {
  std::string_view text(reinterpret_cast<const char*>(file.data()), std::min<std::size_t>(file.size(), 256));
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n\xef\xbb\xbf"), text.size()));
  const char* cause = "This is not a midfea model.";
  if (file.empty()) cause = "The model file is empty.";
  if (text.starts_with('<')) cause = "This is an HTML page, not a midfea model. Check the model's address.";
  if (text.starts_with("PK")) cause = "This is a zip archive, not a midfea model. Train a model from its pictures.";
  throw Error(ErrorCode::bad_model, cause);
}

// The verifier lets a union name a type and omit its value, which copying it would then follow.
bool has_every_stage(const format::Model& model) {
  if (model.head_type() != format::Head::NONE && model.head() == nullptr) return false;
  if (model.streams() == nullptr) return true;
  const auto is_whole = [](const format::Stream* stream) {
    const auto has_kind = [](const format::Stage* stage) { return stage->kind() != nullptr; };
    return stream->front() != nullptr &&
           (stream->pooling() != nullptr || stream->pooling_type() == format::Pooling::NONE) &&
           (stream->stages() == nullptr || std::all_of(stream->stages()->begin(), stream->stages()->end(), has_kind));
  };
  return std::all_of(model.streams()->begin(), model.streams()->end(), is_whole);
}

void check_size(std::size_t bytes) {
  if (bytes <= limits::model_bytes) return;
  throw Error(ErrorCode::too_large, "The model is over the limit of " + std::to_string(limits::model_bytes >> 20) +
                                        " MB. Use fewer classes or features.");
}

}  // namespace

std::vector<std::uint8_t> seal_payload(std::span<const std::uint8_t> payload) {
  check_size(sizeof(Header) + payload.size());
  const Header header{signature, format_version, static_cast<std::uint32_t>(payload.size()), checksum_of(payload)};
  std::vector<std::uint8_t> file(sizeof(Header) + payload.size());
  std::memcpy(file.data(), &header, sizeof(Header));
  std::ranges::copy(payload, file.begin() + sizeof(Header));
  return file;
}

std::vector<std::uint8_t> encode_model(const format::ModelSpec& spec) {
  flatbuffers::FlatBufferBuilder builder;
  builder.Finish(format::Model::Pack(builder, &spec));
  return seal_payload({builder.GetBufferPointer(), builder.GetSize()});
}

format::ModelSpec decode_model(std::span<const std::uint8_t> file) {
  check_size(file.size());
  Header header{};
  if (!file.empty()) std::memcpy(&header, file.data(), std::min(file.size(), sizeof(Header)));
  if (header.signature != signature) refuse_stranger(file);
  if (header.version > format_version) {
    throw Error(ErrorCode::newer_model, "The model has format " + std::to_string(header.version) +
                                            ", which is newer than this midfea reads. Upgrade midfea.");
  }
  if (file.size() < sizeof(Header) || file.size() - sizeof(Header) < header.length) {
    throw Error(ErrorCode::bad_model, "The model is cut short. Copy or download it again.");
  }
  // A copy, because FlatBuffers needs its numbers aligned.
  const std::vector<std::uint8_t> payload(file.begin() + sizeof(Header), file.end());
  if (header.version == 0 || payload.size() != header.length || checksum_of(payload) != header.checksum) {
    throw Error(ErrorCode::bad_model, "The model is damaged: its checksum is wrong. Copy or download it again.");
  }
  flatbuffers::Verifier verifier(payload.data(), payload.size(), {.max_depth = 16, .max_tables = 512});
  check_model(format::VerifyModelBuffer(verifier) && has_every_stage(*format::GetModel(payload.data())), "structure");
  format::ModelSpec spec;
  format::GetModel(payload.data())->UnPackTo(&spec);
  return spec;
}

}  // namespace midfea
