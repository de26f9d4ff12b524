#include "cli/system/model_output.hpp"

#include <unistd.h>

#include <limits>

#include "cli/system/console.hpp"
#include "cli/system/output_file.hpp"
#include "cli/system/threads.hpp"
#include "core/base/error.hpp"

namespace midfea::cli {

ModelOutput::ModelOutput(fs::path path, const std::vector<fs::path>& inputs)
    : path_(std::move(path)), checkpoint_(path_.string() + ".checkpoint") {
  check_output(path_, outputs::model, inputs);
}

Host ModelOutput::host() const {
  Host host = parallel_host();
  if (fs::is_other(path_) || is_stream(path_, STDOUT_FILENO)) return host;  // a device or a pipe has no "beside"
  host.save_checkpoint = [this](std::span<const std::uint8_t> state) {
    try {
      check_output(checkpoint_, outputs::checkpoint);
      OutputFile file(checkpoint_);
      file.write(outputs::checkpoint.mark);
      file.write(as_text(state));
      file.commit();
      wrote_checkpoint_ = true;
    } catch (const Error& error) {
      warn(std::string(error.what()) + " Training goes on without this checkpoint.");
    }
  };
  host.load_checkpoint = [this] {
    const std::string_view mark = outputs::checkpoint.mark;
    if (!fs::is_regular_file(checkpoint_) || read_start(checkpoint_, mark.size()) != mark) return Bytes();
    note("Found " + checkpoint_.string() + ": training resumes from it if the data and settings are the same.");
    Bytes state = read_file(checkpoint_, std::numeric_limits<std::uint32_t>::max());
    state.erase(state.begin(), state.begin() + std::ssize(mark));
    return state;
  };
  return host;
}

void ModelOutput::save(std::span<const std::uint8_t> model) const {
  write_file(path_, model);
  std::error_code ignored;
  if (wrote_checkpoint_) fs::remove(checkpoint_, ignored);
}

}  // namespace midfea::cli
