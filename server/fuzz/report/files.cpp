#include "fuzz/report/files.h"

#include <array>
#include <cerrno>
#include <fstream>
#include <stdexcept>
#include <system_error>

#include <fmt/core.h>
#include <unistd.h>

#include "text/text.h"

namespace sortie::fuzz {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_on(const fs::path& path, std::string_view action, const std::string& cause) {
  throw std::runtime_error(fmt::format("cannot {} {}: {}", action, text::printable(path.string()), cause));
}

std::string last_system_error() { return std::generic_category().message(errno); }

// Shards may share a folder, and each has its own drafts.
fs::path draft_of(const fs::path& path) { return fmt::format("{}.{}.tmp", path.string(), getpid()); }

void write_in_place(const fs::path& path, const std::string& contents, const fs::path& shown) {
  std::ofstream file(path, std::ios::binary);
  file << contents;
  file.close();
  if (!file) {
    fail_on(shown, "write", last_system_error());
  }
}

// A link, a device or a pipe is to be written through, not replaced.
bool is_special(const fs::path& path) {
  std::error_code ignored;
  const fs::file_status status = fs::symlink_status(path, ignored);
  return fs::exists(status) && !fs::is_regular_file(status);
}

}  // namespace

std::string read_file(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string contents;
  std::array<char, 1 << 16> block{};
  while (file.read(block.data(), block.size()) || file.gcount() > 0) {
    contents.append(block.data(), file.gcount());
    if (contents.size() > kMaxFileBytes) {
      fail_on(path, "read", fmt::format("it is larger than {} MiB", kMaxFileBytes >> 20));
    }
  }
  if (!file.eof()) {
    fail_on(path, "read", last_system_error());
  }
  return contents;
}

void replace_file(const fs::path& path, const std::function<void(const fs::path&)>& write) {
  const fs::path draft = draft_of(path);
  std::error_code error;
  fs::remove(draft, error);
  try {
    write(draft);
    fs::rename(draft, path, error);
    if (error) {
      fail_on(path, "write", error.message());
    }
  } catch (...) {
    fs::remove(draft, error);
    throw;
  }
}

void write_file(const fs::path& path, const std::string& contents) {
  if (is_special(path)) {
    write_in_place(path, contents, path);
  } else {
    replace_file(path, [&](const fs::path& draft) { write_in_place(draft, contents, path); });
  }
}

void prepare_to_write(const fs::path& path) {
  std::error_code error;
  if (path.has_parent_path() && !fs::create_directories(path.parent_path(), error) && error) {
    fail_on(path.parent_path(), "make the folder", error.message());
  }
  if (fs::is_directory(path, error)) {
    fail_on(path, "write", "it is a folder");
  }
  if (!is_special(path)) {
    write_in_place(draft_of(path), "", path);
    fs::remove(draft_of(path), error);
  }
}

}  // namespace sortie::fuzz
