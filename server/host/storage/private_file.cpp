#include "host/storage/private_file.h"

#include <system_error>

#include "disk/file.h"

namespace sortie::host {

void save_private_file(const std::filesystem::path& path, std::string_view contents, Durability durability) {
  const std::filesystem::path draft = std::filesystem::path(path) += ".new";
  std::error_code error;
  std::filesystem::remove(draft, error);  // A kill may have left one.
  try {
    disk::File file(draft, disk::File::OpenMode::Private);
    file.write(contents);
    if (durability == Durability::PowerLoss) file.commit();
    std::filesystem::rename(draft, path, error);
    if (error) throw disk::FileError(path, "write", error);
  } catch (const disk::FileError&) {
    std::filesystem::remove(draft, error);
    throw;
  }
  if (durability == Durability::PowerLoss) disk::commit_name(path);
}

}  // namespace sortie::host
