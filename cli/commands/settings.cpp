#include "cli/commands/settings.hpp"

#include "cli/commands/options.hpp"
#include "cli/system/console.hpp"
#include "cli/system/text.hpp"
#include "core/base/error.hpp"
#include "core/train/recipe.hpp"

namespace midfea::cli {

void apply_settings(const Settings& settings, const std::vector<std::string>& changes) {
  for (const std::string_view change : changes) {
    const std::size_t equals = change.find('=');
    if (equals == std::string_view::npos) {
      throw Error(ErrorCode::bad_setting, "--set takes key=value, not " + in_quotes(change) + ".");
    }
    settings.set(trimmed(change.substr(0, equals)), trimmed(change.substr(equals + 1)));
  }
}

void recipes(const std::string& name) {
  if (name.empty()) {
    for (const std::string& known : Recipe::names()) print(known + "\n");
    return;
  }
  Recipe recipe = Recipe::named(name);
  const Settings settings = recipe.settings();
  for (const Settings::Entry& entry : settings.entries()) {
    print(entry.key + "=" + entry.value + "\n    " + entry.help + " (" + entry.allowed + ")\n");
  }
}

}  // namespace midfea::cli
