#include "host/storage/private_file.h"

#include "disk/file.h"

namespace sortie::host {

void save_private_file(const std::filesystem::path& path, std::string_view contents, Durability durability,
                       disk::Disk& disk) {
  const std::filesystem::path draft = std::filesystem::path(path) += kDraftExtension;
  disk.remove(draft);
  try {
    disk::File file(draft, disk::OpenMode::Private, disk);
    file.write(contents);
    if (durability == Durability::PowerLoss) file.commit();
    disk.rename(draft, path);
  } catch (const disk::FileError&) {
    disk.remove(draft);
    throw;
  }
  if (durability == Durability::PowerLoss) disk::commit_name(path, disk);
}

}  // namespace sortie::host
