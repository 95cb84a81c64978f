#include "command_line/command.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <stdexcept>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

#include "command_line/config.h"
#include "text/text.h"

// CLI11 splits the arguments, reads the environment and lays out the help. Values are checked by
// Option::accept, because CLI11 2.1 reads "-1" as a huge unsigned number and "010" as eight. What is required
// is checked here, because CLI11 would report it in place of the typing mistake that caused it.

namespace sortie::command_line {
namespace {

// A count that is never reached. Told that a list has no limit, CLI11 would split "[a,b]" in two.
constexpr int kManyArguments = 1 << 24;

bool is_positional(const Option& option) { return !option.names.starts_with('-'); }

std::string first_name(const Option& option) { return option.names.substr(0, option.names.find(',')); }

std::string help_with_notes(const Option& option) {
  std::vector<std::string> notes;
  if (option.is_required) notes.emplace_back("required");
  if (option.bounds) notes.push_back(option.limits);
  if (!option.words.empty()) notes.push_back(fmt::format("{}", fmt::join(option.words, ", ")));
  if (!option.default_text.empty()) notes.push_back("default: " + option.default_text);
  if (option.arity == Option::Arity::Many && !is_positional(option)) notes.emplace_back("repeatable");
  return notes.empty() ? option.help : fmt::format("{} [{}]", option.help, fmt::join(notes, "; "));
}

void declare_option(CLI::App& parser, const Option& option) {
  if (option.arity == Option::Arity::Flag) {
    parser.add_flag(option.names)->description(option.help)->disable_flag_override();
    return;
  }
  CLI::Option* declared = parser.add_option(option.names)->description(help_with_notes(option))->take_all();
  if (option.splits_at_commas) declared->delimiter(',');
  if (option.bare_value) declared->expected(0, 1)->default_str(*option.bare_value);
  if (is_positional(option)) {
    declared->option_text(" ");
    if (option.arity == Option::Arity::Many) declared->expected(kManyArguments);
  } else {
    declared->option_text(option.bare_value ? "[" + option.placeholder + "]" : option.placeholder);
  }
}

// Writes a command's usage line from our description, since CLI11 is not told what is required.
class UsageFormatter : public CLI::Formatter {
 public:
  explicit UsageFormatter(const Command& command) {
    for (const Option& option : command.options) {
      if (!is_positional(option)) continue;
      const std::string name = option.names + (option.arity == Option::Arity::Many ? "..." : "");
      arguments_ += option.is_required ? " " + name : " [" + name + "]";
    }
    if (!command.subcommands.empty()) arguments_ += command.run ? " [COMMAND]" : " COMMAND";
  }

  std::string make_usage(const CLI::App* /*parser*/, std::string path) const override {
    return fmt::format("\nUsage: {} [OPTIONS]{}\n", path, arguments_);
  }

 private:
  std::string arguments_;
};

std::string footer_of(const Command& command) {
  if (command.examples.empty()) return command.details;
  return fmt::format("{}{}Examples:\n  {}", command.details, command.details.empty() ? "" : "\n\n",
                     fmt::join(command.examples, "\n  "));
}

std::string variable_name(std::string name) {
  for (char& c : name) c = c == '-' ? '_' : static_cast<char>(std::toupper(c));
  return name;
}

void declare_command(CLI::App& parser, const Command& command) {
  parser.formatter(std::make_shared<UsageFormatter>(command));
  parser.group("Commands");
  parser.footer(footer_of(command));
  parser.allow_extras();  // They are refused later, with a suggestion.
  parser.require_subcommand(0, 1);
  const bool configurable = !command.variable_prefix.empty();
  if (configurable) {
    parser.add_option("--config")
        ->description("A JSON file of these options")
        ->option_text("FILE")
        ->take_last();
  }
  for (const Option& option : command.options) declare_option(parser, option);
  for (CLI::Option* option : parser.get_options())
    if (configurable && option->get_configurable())
      option->envname(command.variable_prefix + variable_name(option->get_single_name()));
  for (const Command& subcommand : command.subcommands)
    declare_command(*parser.add_subcommand(subcommand.name, subcommand.summary), subcommand);
}

std::vector<std::string> subcommand_names(const Command& command) {
  std::vector<std::string> names;
  names.reserve(command.subcommands.size());
  for (const Command& subcommand : command.subcommands) names.push_back(subcommand.name);
  return names;
}

std::vector<std::string> long_option_names(const CLI::App& parser) {
  std::vector<std::string> names;
  for (const CLI::Option* option : parser.get_options())
    for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
  return names;
}

std::string describe_stray(const CLI::App& parser, const Command& command, const std::string& argument) {
  if (argument.starts_with('-')) {
    const std::string name = argument.substr(0, argument.find('='));
    return "unknown option " + text::quote(name) + text::did_you_mean(name, long_option_names(parser));
  }
  if (command.subcommands.empty()) return "unexpected argument " + text::quote(argument);
  return "unknown command " + text::quote(argument) + text::did_you_mean(argument, subcommand_names(command));
}

// An error names the variable, if the value came from one.
void store(const Option& option, const CLI::Option& given) try {
  for (const std::string& value : given.results()) option.accept(value);
} catch (const std::invalid_argument& error) {
  const char* const variable = std::getenv(given.get_envname().c_str());
  if (variable == nullptr || given.results().front() != variable) throw;
  throw std::invalid_argument(fmt::format("{}: {}", given.get_envname(), error.what()));
}

// `path` is how the user reached this command: "sortie replay".
ExitCode dispatch(const CLI::App& parser, const Command& command, const std::string& path) {
  const auto misuse = [&](const std::string& cause) {
    return std::invalid_argument(fmt::format("{}; see `{} --help`", cause, path));
  };
  for (const std::string& argument : parser.remaining())
    if (argument != "--") throw misuse(describe_stray(parser, command, argument));
  for (const Option& option : command.options) {
    const CLI::Option& given = *parser.get_option(first_name(option));
    if (option.is_required && given.empty()) throw misuse(given.get_name() + " is required");
    store(option, given);
  }
  const auto is_set = [&](const Option& option) { return parser.count(first_name(option)) > 0; };
  if (!command.variable_prefix.empty() && parser.count("--config") > 0)
    apply_config(parser["--config"]->results().back(), command.options, is_set);
  for (const Command& subcommand : command.subcommands) {
    const CLI::App& subparser = *parser.get_subcommand(subcommand.name);
    if (!subparser.parsed()) continue;
    // The options of a command that can run by itself are its own, and its subcommand would never see them.
    for (const Option& option : command.options)
      if (command.run && is_set(option))
        throw misuse(fmt::format("{} cannot come before `{}`", first_name(option), subcommand.name));
    return dispatch(subparser, subcommand, path + " " + subcommand.name);
  }
  if (!command.run)
    throw misuse(fmt::format("a command is required: {}", fmt::join(subcommand_names(command), ", ")));
  return command.run();
}

// CLI11's own words are "--seed: 1 required  missing".
std::string reword(const CLI::ArgumentMismatch& error) {
  const std::string cause = error.what();
  return cause.ends_with(" missing") ? cause.substr(0, cause.find(':')) + " needs a value" : cause;
}

// A cause may have several lines, and may repeat anything that was in a file or came from a server.
ExitCode report(const Command& program, const std::string& cause, std::ostream& errors) {
  errors << program.name << ": ";
  std::istringstream lines(cause);
  for (std::string line; std::getline(lines, line);) errors << text::printable(line) << '\n';
  return ExitCode::BadInput;
}

}  // namespace

ExitCode run(const Command& program, std::vector<std::string> arguments, std::ostream& out,
             std::ostream& errors) {
  CLI::App parser(program.summary, program.name);
  try {
    parser.set_version_flag("--version", program.name + " " SORTIE_VERSION, "Print the version and exit");
    declare_command(parser, program);
    std::ranges::reverse(arguments);  // CLI11 takes them from the back.
    parser.parse(arguments);
    return dispatch(parser, program, program.name);
  } catch (const CLI::Success& answer) {
    parser.exit(answer, out, errors);
    return ExitCode::Fine;
  } catch (const CLI::ArgumentMismatch& error) {
    return report(program, reword(error), errors);
  } catch (const std::exception& error) {
    out.flush();
    return report(program, error.what(), errors);
  }
}

int run_main(const Command& program, int argc, const char* const* argv) {
  ExitCode code = run(program, {argv + std::min(argc, 1), argv + argc}, std::cout, std::cerr);
  const bool written = std::cout.flush() && std::fflush(stdout) == 0 && std::ferror(stdout) == 0;
  if (!written && code != ExitCode::BadInput) code = report(program, "cannot write the output", std::cerr);
  return static_cast<int>(code);
}

}  // namespace sortie::command_line
