#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/features/extractor.hpp"
#include "core/train/recipe.hpp"
#include "core/train/report.hpp"
#include "core/train/sample.hpp"
#include "core/train/samples/folds.hpp"
#include "core/train/samples/similarities.hpp"

namespace midfea {

struct LabelledPictures;

// The samples, and all that is computed from them without their labels. Its tasks may be dropped at any step.
class SampleSet {
 public:
  struct Entry {
    Sample sample;
    std::vector<Row> rows;  // the picture's features, then its copies'; none if it could not be read
    Features thumbnail;     // for finding near-identical pictures
    bool unreadable = false;
    Placement withheld;  // in the first fold if a network was tuned without its label, and otherwise in none
  };

  SampleSet(Recipe recipe, Host host);

  const Recipe& recipe() const { return recipe_; }
  const Host& host() const { return host_; }
  const std::map<SampleId, Entry>& entries() const { return entries_; }

  SampleId add(Sample sample);
  void remove(SampleId id);
  void retarget(SampleId id, Target target);

  // With `in_full` off, it leaves out work that further samples are likely to make useless.
  Task<> prepare(bool in_full);

  // These need prepare() to have finished.
  const format::ModelSpec& dictionary() const { return dictionary_; }
  std::span<const Block> blocks() const { return extractor_->blocks(); }
  // The block that says most in few numbers: the general network's first, else an outside embedding, else the first.
  int summary_block() const;
  // If so, only the withheld samples can validate.
  bool tuned_with_labels() const { return tuned_with_labels_; }
  // The features of drawn pictures of nothing in particular. A dictionary that is learned from the samples centres
  // their features on zero, and then it is these that stand out. The general network finds all drawings alike, unless
  // it is shown these. With neither there are none.
  std::span<const Row> strangers() const { return strangers_; }
  // Null if the set is too large to train in its span.
  const Similarities* similarities() const { return similarities_.get(); }

 private:
  Entry& entry(SampleId id);
  int copies() const;
  void extract(Entry& entry, int copies, ExtractorScratch& scratch) const;
  void withhold_first_fold(std::span<Entry* const> entries, LabelledPictures& pictures);
  Task<> make_dictionary();
  Task<> extract_missing(int copies);

  Recipe recipe_;
  Host host_;
  std::map<SampleId, Entry> entries_;
  SampleId next_id_ = 1;
  format::ModelSpec dictionary_;
  bool tuned_with_labels_ = false;
  std::unique_ptr<const Extractor> extractor_;
  std::vector<ExtractorScratch> scratch_;
  std::unique_ptr<Similarities> similarities_;
  std::vector<Row> strangers_;
};

}  // namespace midfea
