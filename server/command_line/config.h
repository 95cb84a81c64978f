// Lets a config file and the environment set a program's options too. The option --max-matches is the key
// "max-matches" and, with the prefix SORTIED_, the variable SORTIED_MAX_MATCHES.
#pragma once

#include <filesystem>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "command_line/option.h"

namespace sortie::command_line {

class Config {
 public:
  // The options must all have one long name. It adds --config.
  Config(std::string variable_prefix, std::vector<Option> options);

  // For the command. They work for as long as this lives.
  std::vector<Option> options();

  // Once the command line is read: each option that it left out is taken from its variable or, failing that,
  // from the file. Throws std::invalid_argument, naming the variable or the key, or disk::FileError.
  void fill_in();

 private:
  void read_environment();
  void read_file();

  std::string variable_prefix_;
  std::filesystem::path file_;
  std::vector<Option> options_;
  std::set<std::string> given_;
};

}  // namespace sortie::command_line
