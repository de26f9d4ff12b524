#include <CLI/CLI.hpp>
#include <iostream>
#include <memory>

#include "cli/commands/options.hpp"
#include "cli/data/entry_names.hpp"
#include "cli/detector/commands.hpp"
#include "cli/system/console.hpp"
#include "cli/system/output_file.hpp"
#include "cli/system/threads.hpp"

namespace midfea::cli {
namespace {

constexpr int failure = 1;
constexpr int misuse = 2;
constexpr const char* data_help = "Class folders, a zip of them, a project, a CSV of paths and labels, or X.npy";

CLI::Range at_least(int least) { return {least, 1'000'000, "N"}; }

// A command whose options outlive the parsing, and which runs when that is done.
template <typename Options>
std::pair<CLI::App&, Options&> add_command(CLI::App& app, const char* name, const char* help,
                                           void (*run)(const Options&)) {
  const auto options = std::make_shared<Options>();
  return {*app.add_subcommand(name, help)->callback([options, run] { run(*options); }), *options};
}

void add_embedding(CLI::App& command, std::filesystem::path& path) {
  command.add_option("--embedding", path, "Outside features, joined to the pictures by the paths in X.csv")
      ->type_name("X.npy");
}

void add_learning_options(CLI::App& command, LearningOptions& options) {
  command.add_option("DATA", options.data, data_help)->required();
  command
      .add_option("--recipe", options.recipe, "One that `midfea recipes` lists; otherwise the project's, or default")
      ->type_name("NAME");
  command.add_option("--set", options.settings, "Change a setting; `midfea recipes NAME` lists them")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  command.add_option("--seed", options.seed, "The same seed and data give the same result")->type_name("N");
  command.add_option("--regress", options.regress, "Predict the number in this column of the CSV")->type_name("COLUMN");
  add_embedding(command, options.embedding);
}

void add_model_options(CLI::App& command, ModelOptions& options) {
  command.add_option("MODEL", options.model, "A file that `train` or the package saved")->required();
  add_embedding(command, options.embedding);
}

void add_backgrounds(CLI::App& command, std::vector<std::filesystem::path>& folders) {
  command.add_option("--backgrounds", folders, "Pictures that do not show a detector's object")
      ->type_name("DIR")
      ->allow_extra_args(false);
}

void add_min_height(CLI::App& command, std::optional<float>& height) {
  command.add_option("--min-height", height, "The smallest object for a detector to look for")->type_name("PIXELS");
}

void add_train(CLI::App& app) {
  const auto [command, options] = add_command(app, "train", "Learn a model from labelled pictures", train);
  add_learning_options(command, options);
  command.add_option("--embedding-id", options.embedding_id, "The embedding's name in the model; X by default")
      ->type_name("NAME");
  command.add_option("-o,--output", options.output, "Where to save the model")->type_name("MODEL")->required();
}

void add_predict(CLI::App& app) {
  const auto [command, options] = add_command(app, "predict", "Give a model's answer for each picture", predict);
  add_model_options(command, options);
  command.add_option("IMAGE", options.data, "Pictures, or a folder, zip or CSV of them, or X.npy")->required();
  command.add_flag("--json", options.json, "Print a line of JSON for each");
}

void add_eval(CLI::App& app) {
  const auto [command, options] = add_command(app, "eval", "Score a model on labelled pictures", eval);
  add_model_options(command, options);
  command.add_option("DATA", options.data, data_help)->required();
  command.add_option("--regress", options.regress, "The true numbers' column, if its name has changed")
      ->type_name("COLUMN");
  command.add_flag("--json", options.json, "Print JSON");
  command.add_option("--report", options.report, "Also write a page, with the worst mistakes")->type_name("FILE.html");
  add_backgrounds(command, options.backgrounds);
  add_min_height(command, options.min_height);
}

void add_crossval(CLI::App& app) {
  const auto [command, options] =
      add_command(app, "crossval", "Train and test on several splits of the data", crossval);
  add_learning_options(command, options);
  auto* folds = command.add_option("--folds", options.folds, "5 by default; with --group, one for each group")
                    ->check(at_least(2));
  auto* group =
      command.add_option("--group", options.group, "Leave out each value of this column")->type_name("COLUMN");
  auto* per_class =
      command.add_option("--train-per-class", options.train_per_class, "Train on so many, test on the rest");
  per_class->check(at_least(1))->excludes(folds, group);
  command.add_option("--test-per-class", options.test_per_class, "Test on at most so many")
      ->check(at_least(1))
      ->needs(per_class);
  command.add_option("--repeats", options.repeats, "Do it all so often, with other random choices")->check(at_least(1));
  command.add_flag("--json", options.json, "Print JSON");
}

void add_extract(CLI::App& app) {
  const auto [command, options] = add_command(app, "extract", "Save the features before the NS layer", extract);
  add_model_options(command, options);
  command.add_option("DATA", options.data, data_help)->required();
  command.add_option("-o,--output", options.output, "X.csv is written beside it")->type_name("X.npy")->required();
  command.add_flag("--short", options.short_vector, "Only the general network's vector, for finding similar pictures");
}

void add_inspect(CLI::App& app) {
  const auto [command, options] = add_command(app, "inspect", "Draw a model's filters, maps and neurons", inspect);
  add_model_options(command, options);
  command.add_option("IMAGE", options.image, "A picture to follow through every stage");
  command.add_option("--data", options.data, "Samples, to show which neurons fire for which")
      ->type_name("DATA")
      ->allow_extra_args(false);
  command.add_option("-o,--output", options.output, "A folder for the pictures and their index.html")
      ->type_name("DIR")
      ->required();
}

void add_recipes(CLI::App& app) {
  const auto [command, name] = add_command(app, "recipes", "List the recipes, or one recipe's --set keys", recipes);
  command.add_option("NAME", name, "A recipe");
}

void add_train_detector(CLI::App& app) {
  const auto [command, options] = add_command(app, "train-detector", "Learn to find an object", train_detector);
  auto* crops = command.add_option("--objects", options.objects, "Crops, each with an object in the middle");
  crops->type_name("DIR");
  command.add_option("--object-size", options.object_size, "The object's extent in each crop; all of it by default")
      ->type_name("WxH")
      ->needs(crops);
  command.add_option("--boxes", options.boxes, "Whole pictures instead: a table of path,x,y,width,height")
      ->type_name("BOXES.csv")
      ->excludes(crops);
  add_backgrounds(command, options.backgrounds);
  command.add_option("--set", options.settings, "Change one of the settings below")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  command.add_option("--seed", options.seed, "The same seed and data give the same result")->type_name("N");
  command.add_option("--keep-passes", options.passes, "Also save the detector after each pass")->type_name("DIR");
  command.add_option("-o,--output", options.output, "Where to save the detector")->type_name("MODEL")->required();
  command.footer(detector_settings_help);
}

void add_detect(CLI::App& app) {
  const auto [command, options] = add_command(app, "detect", "Give the box of each object in each picture", detect);
  command.add_option("MODEL", options.model, "A file that `train-detector` saved")->required();
  command.add_option("IMAGE", options.pictures, "Pictures, or a folder or zip of them")->required();
  command.add_option("--threshold", options.threshold, "The least score to report; 0.5 by default")->type_name("P");
  add_min_height(command, options.min_height);
  command.add_flag("--json", options.json, "Print a line of JSON for each picture");
  command.add_option("--draw", options.draw, "Also save each picture with its boxes drawn")->type_name("DIR");
}

int run(int argc, char** argv) {
  CLI::App app("Teach a small model to recognise things in pictures.", "midfea");
  app.set_version_flag("--version", "midfea " MIDFEA_VERSION);
  app.require_subcommand(0, 1);
  for (const auto add : {add_train, add_predict, add_eval, add_crossval, add_extract, add_inspect, add_recipes,
                         add_train_detector, add_detect})
    add(app);
  for (CLI::App* command : app.get_subcommands({})) {
    command->add_option_function<int>("--threads", limit_threads, "Use at most so many cores")->check(at_least(1));
    if (command->get_name() == "recipes") continue;
    command->add_option_function<std::string>("--encoding", use_name_encoding, "Of names in a zip that does not say")
        ->type_name("NAME");
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : misuse;
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return misuse;
  }
  finish_printing();
  return 0;
}

}  // namespace
}  // namespace midfea::cli

int main(int argc, char** argv) {
  using namespace midfea::cli;
  hold_standard_streams();
  clean_up_on_signals();
  try {
    return run(argc, argv);
  } catch (const std::bad_alloc&) {
    complain("There is not enough memory for this job.");
  } catch (const std::exception& error) {
    complain(error.what());
  }
  return failure;
}
