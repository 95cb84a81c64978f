#include "client-cli/duel/child_process.h"

#include <array>
#include <csignal>
#include <system_error>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace sortie::cli {

ChildProcess::ChildProcess(const std::string& command, const std::filesystem::path& log) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  std::array<std::string, 3> words{"/bin/sh", "-c", command};
  const std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(), nullptr};
  const int error = posix_spawn(&id_, arguments[0], &files, &attributes, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start a shell");
}

ChildProcess::~ChildProcess() {
  ::kill(-id_, SIGKILL);
  ::waitpid(id_, nullptr, 0);
}

// It is not reaped, so its number is nobody else's when the group is killed.
std::optional<int> ChildProcess::status() const {
  siginfo_t ended{};
  ::waitid(P_PID, id_, &ended, WEXITED | WNOHANG | WNOWAIT);
  return ended.si_pid == 0 ? std::nullopt : std::optional(ended.si_status);
}

}  // namespace sortie::cli
