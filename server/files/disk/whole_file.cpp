#include "disk/whole_file.h"

#include <random>

#include <fmt/core.h>

#include "disk/file.h"

namespace sortie::disk {
namespace {

namespace fs = std::filesystem;

// Whatever is behind /dev/stdout is written through too, even a regular file: the shell has that open.
bool is_stream(const fs::path& path) {
  std::error_code ignored;
  const fs::path folder = fs::absolute(path, ignored).lexically_normal().parent_path();
  return fs::is_other(path, ignored) || folder == "/dev" || folder == "/dev/fd";
}

// Calls `use(draft, target)` with a free name beside the file that `path` leads to, and then clears that
// name. Processes on several machines may share a folder, so it is random.
void with_draft(const fs::path& path, const auto& use) {
  std::error_code ignored;
  const fs::path resolved = fs::canonical(path, ignored);
  const fs::path target = resolved.empty() ? path : resolved;
  const fs::path draft = target.parent_path() / fmt::format(".sortie-{:08x}.tmp", std::random_device()());
  try {
    use(draft, target);
  } catch (const FileError& error) {
    fs::remove(draft, ignored);
    if (error.code()) throw FileError(path, "write", error.code());  // The draft's name would tell nothing.
    throw;
  }
  fs::remove(draft, ignored);
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t max_mebibytes, Disk& disk) {
  const std::size_t limit = max_mebibytes << 20;
  std::string contents = File(path, File::OpenMode::Read, disk).read(limit + 1);
  if (contents.size() > limit)
    throw FileError(about_file(path, fmt::format("it is larger than the limit of {} MiB", max_mebibytes)));
  return contents;
}

void create_file(const fs::path& path, std::string_view contents) {
  File file(path, File::OpenMode::New);
  try {
    file.write(contents);
    file.commit();
  } catch (const FileError&) {
    std::error_code ignored;
    fs::remove(path, ignored);
    throw;
  }
}

void write_file(const fs::path& path, std::string_view contents) {
  if (is_stream(path))
    File(path, File::OpenMode::Existing).write(contents);
  else
    replace_file(path, [&](const fs::path& draft) { create_file(draft, contents); });
}

void replace_file(const fs::path& path, const std::function<void(const fs::path&)>& write) {
  with_draft(path, [&](const fs::path& draft, const fs::path& target) {
    write(draft);
    std::error_code error;
    if (const fs::file_status old = fs::status(target, error); fs::is_regular_file(old))
      fs::permissions(draft, old.permissions(), error);
    fs::rename(draft, target, error);
    if (error) throw FileError(path, "write", error);
    commit_name(target);
  });
}

void prepare_to_write(const fs::path& path) {
  std::error_code error;
  if (path.has_parent_path() && !fs::create_directories(path.parent_path(), error) && error)
    throw FileError(path.parent_path(), "make the folder", error);
  if (fs::is_directory(path, error))
    throw FileError(path, "write", std::make_error_code(std::errc::is_a_directory));
  if (is_stream(path)) return;
  with_draft(path, [](const fs::path& draft, const fs::path& /*target*/) {
    const File trial(draft, File::OpenMode::New);
  });
}

}  // namespace sortie::disk
