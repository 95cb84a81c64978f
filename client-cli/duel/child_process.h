// A shell command that is run in the background, and killed with all that it has started.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include <sys/types.h>

namespace sortie::cli {

class ChildProcess {
 public:
  // Its standard error goes to `log`, and its output nowhere. Throws std::system_error.
  ChildProcess(const std::string& command, const std::filesystem::path& log);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  // Its exit status or signal, once it has ended.
  [[nodiscard]] std::optional<int> status() const;

 private:
  pid_t id_ = 0;
};

}  // namespace sortie::cli
