#include "cli/system/model_output.hpp"

#include <limits>

#include "cli/system/console.hpp"
#include "cli/system/output_file.hpp"
#include "cli/system/threads.hpp"
#include "core/base/error.hpp"

namespace midfea::cli {

ModelOutput::ModelOutput(fs::path path, const std::vector<fs::path>& inputs)
    : path_(std::move(path)), checkpoint_(path_.string() + ".checkpoint") {
  check_output(path_, inputs);
}

Host ModelOutput::host() const {
  Host host = parallel_host();
  if (fs::is_other(path_)) return host;  // a device or a pipe has no "beside"
  host.save_checkpoint = [path = checkpoint_](std::span<const std::uint8_t> state) {
    try {
      write_file(path, state);
    } catch (const Error& error) {
      warn(std::string(error.what()) + " Training goes on without this checkpoint.");
    }
  };
  host.load_checkpoint = [path = checkpoint_] {
    if (!fs::is_regular_file(path)) return Bytes();
    note("Found " + path.string() + ": training resumes from it if the data and settings are the same.");
    return read_file(path, std::numeric_limits<std::uint32_t>::max());
  };
  return host;
}

void ModelOutput::save(std::span<const std::uint8_t> model) const {
  write_file(path_, model);
  std::error_code ignored;
  fs::remove(checkpoint_, ignored);
}

}  // namespace midfea::cli
