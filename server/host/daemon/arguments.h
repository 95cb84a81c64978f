// All that an operator can tell sortied, and the server's options that follow from it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "command_line/option.h"
#include "host/config/server_options.h"
#include "host/daemon/log.h"
#include "match/request.h"

namespace sortie::host {

struct Arguments {
  std::string listen{net::kDefaultAddress};
  std::string public_url;
  bool no_record = false;
  match::Request request;
  std::filesystem::path create_token_file;
  std::filesystem::path admin_token_file;
  std::optional<double> drain_seconds;
  LogFormat log_format = LogFormat::Text;
  ServerOptions server{.record_dir = "recordings"};  // Whatever an option sets directly.
};

std::vector<command_line::Option> options(Arguments& arguments);

// Loads the mission, and reads or makes the files of tokens. Throws std::exception, naming the cause.
ServerOptions server_options(const Arguments& arguments);

}  // namespace sortie::host
