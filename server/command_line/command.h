// A program's commands, described as data. Only command.cpp sees CLI11, which is slow to compile.
//
//   Command greet_command() {
//     auto settings = std::make_shared<GreetSettings>();  // Kept alive by `run`.
//     return {.name = "greet",
//             .summary = "Say hello",
//             .examples = {"sortie greet Ann --times 2"},
//             .options = {option("NAME", settings->name, "Whom to greet").required(),
//                         option("--times", settings->times, "How often").range(1, 10),
//                         flag("--json", settings->json, "Print JSON")},
//             .run = [settings] { return greet(*settings); }};
//   }
#pragma once

#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

#include "command_line/option.h"

namespace sortie::command_line {

enum class ExitCode {
  Fine = 0,
  Found = 1,     // A check found something: a mismatch, a finding.
  BadInput = 2,  // Bad input or usage.
};

struct Command {
  std::string name;
  std::string summary;                // One line, also shown in the parent's list of commands.
  std::string details;                // More for --help, already broken into lines.
  std::vector<std::string> examples;  // Whole command lines.
  std::vector<Option> options;
  // With "SORTIED_", --max-matches is also the variable SORTIED_MAX_MATCHES and a key of the file that
  // --config names. A variable overrides the file, and a flag both. The options must all have one long name.
  std::string variable_prefix;
  std::vector<Command> subcommands;
  // Called once the options are stored. To refuse its input, it throws any std::exception that names the
  // cause. A command without it needs one of its subcommands.
  std::function<ExitCode()> run;
};

// Runs the command that `arguments` name, or answers --help or --version on `out`. A usage error or an
// exception becomes "PROGRAM: cause" on `errors`, and BadInput.
ExitCode run(const Command& program, std::vector<std::string> arguments, std::ostream& out,
             std::ostream& errors);

// The whole of a main(). Also fails if standard output could not be written.
int run_main(const Command& program, int argc, const char* const* argv);

}  // namespace sortie::command_line
