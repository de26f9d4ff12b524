#include "core/train/samples/sample_set.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/train/dictionary/dead_leaves.hpp"
#include "core/train/dictionary/dictionary.hpp"
#include "core/train/samples/folds.hpp"
#include "core/train/samples/jitter.hpp"

namespace midfea {
namespace {

// Made while samples are still arriving. A set that stays small gets the rest when it is trained, which is quick.
constexpr int early_copies = 2;
constexpr int stranger_count = 16;
// All are held in memory while a network is tuned.
constexpr std::size_t labelled_pictures = 12'000;

void check_target(const Target& target) {
  if (const auto* number = std::get_if<double>(&target); number != nullptr && !(std::abs(*number) <= 1e100)) {
    throw Error(ErrorCode::bad_data, "A target must be a finite number, no larger than 1e100.");
  }
  if (const auto* label = std::get_if<std::string>(&target); label != nullptr && label->size() > limits::label_bytes) {
    throw Error(ErrorCode::too_large,
                "A class name may have at most " + std::to_string(limits::label_bytes) + " bytes.");
  }
}

}  // namespace

SampleSet::SampleSet(Recipe recipe, Host host) : recipe_(std::move(recipe)), host_(std::move(host)) {
  std::erase_if(recipe_.streams, [](const StreamRecipe& stream) { return !stream.enabled; });
  check_recipe(recipe_);
  scratch_.resize(std::max(host_.threads, 1));
}

SampleId SampleSet::add(Sample sample) {
  if (entries_.size() >= limits::samples) {
    throw Error(ErrorCode::too_large, "A model trains on at most " + std::to_string(limits::samples) + " samples.");
  }
  check_target(sample.target);
  check_embedding(recipe_.embedding ? &*recipe_.embedding : nullptr, sample.embedding);
  if (!recipe_.streams.empty() && !sample.picture) throw Error(ErrorCode::bad_data, "The sample has no picture.");
  entries_[next_id_].sample = std::move(sample);
  return next_id_++;
}

SampleSet::Entry& SampleSet::entry(SampleId id) {
  const auto found = entries_.find(id);
  if (found == entries_.end()) throw Error(ErrorCode::bad_data, "There is no sample " + std::to_string(id) + ".");
  return found->second;
}

void SampleSet::remove(SampleId id) {
  entry(id);
  entries_.erase(id);
}

void SampleSet::retarget(SampleId id, Target target) {
  check_target(target);
  entry(id).sample.target = std::move(target);
}

int SampleSet::summary_block() const {
  const auto network = std::ranges::find(recipe_.streams, StreamRecipe::Front::network, &StreamRecipe::front);
  const auto found = std::ranges::find(blocks(), network - recipe_.streams.begin(), &Block::stream);
  return found != blocks().end() ? static_cast<int>(found - blocks().begin()) : 0;
}

int SampleSet::copies() const {
  // An outside embedding cannot be jittered. Repeated unchanged beside the copies, it would look proof against
  // anything.
  if (recipe_.embedding || entries_.empty()) return 0;
  return std::clamp(recipe_.jitter_rows / static_cast<int>(entries_.size()) - 1, 0, recipe_.jitter);
}

// A network remembers the pictures that it was tuned on, so the report and the calibration need some that it was not.
void SampleSet::withhold_first_fold(std::span<Entry* const> entries, LabelledPictures& pictures) {
  std::vector<FoldSample> to_place;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    entries[i]->thumbnail = make_thumbnail(pictures.images[i], scratch_[0].resampler);
    to_place.push_back({pictures.kinds[i], entries[i]->sample.burst, &entries[i]->thumbnail});
  }
  const auto placements = place_in_folds(to_place, static_cast<int>(pictures.numbers.size()), recipe_.seed);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    entries[i]->withheld = placements[i].fold() == 0 ? placements[i] : Placement();
    if (placements[i].fold() == 0) pictures.kinds[i] = -1;
  }
}

Task<> SampleSet::make_dictionary() {
  LabelledPictures pictures;
  if (recipe_.dictionary == Recipe::Dictionary::learned && !recipe_.streams.empty()) {
    std::vector<Entry*> chosen;
    for (auto& [id, entry] : entries_) chosen.push_back(&entry);
    Random(recipe_.seed).shuffle(chosen);
    const std::size_t wanted = recipe_.dictionary_reads_labels() ? labelled_pictures : dictionary_pictures;
    std::vector<Entry*> read;
    for (std::size_t done = 0; done < chosen.size() && pictures.images.size() < wanted;) {
      std::vector<std::optional<Image>> loaded(std::min<std::size_t>(16, chosen.size() - done));
      host_.parallel_for(loaded.size(), [&](std::size_t i) {
        if (!chosen[done + i]->unreadable) loaded[i] = chosen[done + i]->sample.picture();
      });
      for (std::optional<Image>& picture : loaded) {
        Entry& entry = *chosen[done++];
        entry.unreadable = !picture;
        if (!picture) continue;
        pictures.add(std::move(*picture), entry.sample.target);
        read.push_back(&entry);
      }
      co_yield Progress{"reading pictures",
                        static_cast<float>(done) / static_cast<float>(std::min(wanted, chosen.size()))};
    }
    if (pictures.images.empty()) throw Error(ErrorCode::bad_data, "None of the pictures could be read.");
    tuned_with_labels_ = recipe_.has_convnet() && recipe_.convnet.tunes() && std::ranges::min(pictures.kinds) >= 0;
    if (tuned_with_labels_) withhold_first_fold(read, pictures);
  }
  dictionary_ = co_await learn_dictionary(recipe_, pictures, host_);
  extractor_ = std::make_unique<const Extractor>(dictionary_);

  Random random(recipe_.seed);
  const std::vector<float> no_embedding(recipe_.embedding ? recipe_.embedding->size : 0);
  for (int i = 0; i < stranger_count && (!pictures.images.empty() || recipe_.has_network()); ++i) {
    const Image picture = dead_leaves(recipe_.width, recipe_.height, random);
    strangers_.push_back(std::make_shared<Features>(extractor_->extract_framed(picture, no_embedding, scratch_[0])));
  }
}

void SampleSet::extract(Entry& entry, int copies, ExtractorScratch& scratch) const {
  const std::optional<Image> picture = extractor_->needs_picture() ? entry.sample.picture() : Image();
  if (!picture) {
    entry.unreadable = true;
    entry.rows.clear();
    return;
  }
  const auto add_row = [&](const Image& image) {
    entry.rows.push_back(
        std::make_shared<Features>(extractor_->extract_framed(image, entry.sample.embedding, scratch)));
  };
  if (entry.rows.empty()) {
    add_row(*picture);
    entry.sample.embedding = std::vector<float>();  // there are never copies beside one
    if (extractor_->needs_picture()) entry.thumbnail = make_thumbnail(*picture, scratch.resampler);
  }
  if (entry.rows.size() > copies) return;
  const Jitterer jitterer(*picture, recipe_.seed);
  while (entry.rows.size() <= copies) {
    jitterer.make(static_cast<int>(entry.rows.size()), scratch.framed);
    add_row(scratch.framed);
  }
}

Task<> SampleSet::extract_missing(int copies) {
  std::vector<Entry*> missing;
  for (auto& [id, entry] : entries_) {
    if (!entry.unreadable && entry.rows.size() <= copies) {
      missing.push_back(&entry);
    }
  }
  const std::size_t per_step = host_.threads > 1 ? 16 * scratch_.size() : 4;
  for (std::size_t first = 0; first < missing.size(); first += per_step) {
    const std::size_t end = std::min(first + per_step, missing.size());
    std::atomic<std::size_t> next = first;
    host_.parallel_for(scratch_.size(), [&](std::size_t worker) {
      for (std::size_t i = next++; i < end; i = next++) extract(*missing[i], copies, scratch_[worker]);
    });
    co_yield Progress{"extracting features", static_cast<float>(end) / static_cast<float>(missing.size())};
  }
}

Task<> SampleSet::prepare(bool in_full) {
  if (entries_.empty()) co_return;
  if (!extractor_) co_await make_dictionary();
  const int most = copies();
  co_await extract_missing(in_full ? most : std::min(most, early_copies));

  std::vector<Row> rows;
  for (auto& [id, entry] : entries_) {
    entry.rows.resize(std::min<std::size_t>(entry.rows.size(), 1 + most));
    rows.insert(rows.end(), entry.rows.begin(), entry.rows.end());
  }
  if (rows.size() > recipe_.gram_rows) {
    similarities_.reset();
    co_return;
  }
  if (!similarities_) similarities_ = std::make_unique<Similarities>(blocks());
  co_await similarities_->cover(std::move(rows), in_full, host_);
}

}  // namespace midfea
