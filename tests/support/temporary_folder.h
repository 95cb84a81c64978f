// A folder of a test's own, which is removed with all that is in it.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace sortie::support {

class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

std::string read_file(const std::filesystem::path& path);
// Replaces any file of that name.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace sortie::support
