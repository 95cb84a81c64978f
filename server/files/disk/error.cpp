#include "disk/error.h"

#include <fmt/core.h>

#include "text/text.h"

namespace sortie::disk {

std::string about_file(const std::filesystem::path& path, std::string_view cause) {
  return fmt::format("{}: {}", text::printable(path.string()), cause);
}

FileError::FileError(const std::filesystem::path& path, std::string_view action, std::error_code code)
    : std::runtime_error(about_file(path, code == std::errc::file_exists
                                              ? "it already exists, and is left as it is"
                                              : fmt::format("cannot {}: {}", action, code.message()))),
      code_(code) {}

}  // namespace sortie::disk
