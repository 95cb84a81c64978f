// How anything that goes wrong with a file is told.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>

namespace sortie::disk {

// "NAME: CAUSE", with the name made safe to print.
std::string about_file(const std::filesystem::path& path, std::string_view cause);

// A file that cannot be used at all. what() starts with its name, and is safe to print.
class FileError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  FileError(const std::string& message, std::error_code code) : std::runtime_error(message), code_(code) {}
  // "NAME: cannot ACTION: No space left on device".
  FileError(const std::filesystem::path& path, std::string_view action, std::error_code code);

  // Zero unless it was the system that refused.
  [[nodiscard]] std::error_code code() const { return code_; }

 private:
  std::error_code code_;
};

}  // namespace sortie::disk
