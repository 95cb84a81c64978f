// sortie-conformance: answers each case on standard input with the lines that the simulation gives for it.
#include <iostream>

#include "command_line/command.h"
#include "suites.h"

namespace sortie::conformance {
namespace {

command_line::ExitCode answer_cases(const std::string& suite, const std::filesystem::path& folder) {
  for (std::string line; std::getline(std::cin, line);) {
    if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
    const nlohmann::json test = nlohmann::json::parse(line);
    const Lines lines = suite == "sopwith" ? run_sopwith(test, folder)
                        : suite == "doom"  ? run_doom(test)
                                           : run_cosmo(test);
    std::cout << nlohmann::json{{"name", test.at("name")}, {"lines", lines}} << '\n';
  }
  return command_line::ExitCode::Fine;
}

}  // namespace
}  // namespace sortie::conformance

int main(int argc, char** argv) {
  using sortie::command_line::option;
  std::string suite;
  std::string folder = ".";
  return sortie::command_line::run_main(
      {.name = "sortie-conformance",
       .summary = "Play cases recorded from the original games, one JSON object a line",
       .examples = {"xzcat tests/conformance/doom.jsonl.xz | sortie-conformance doom"},
       .options = {option("SUITE", suite, "The game that the cases come from")
                       .choices({"sopwith", "doom", "cosmo"})
                       .required(),
                   option("DIR", folder, "Where the cases' mission paths start")},
       .run = [&] { return sortie::conformance::answer_cases(suite, folder); }},
      argc, argv);
}
