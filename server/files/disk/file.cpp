#include "disk/file.h"

#include <algorithm>
#include <array>
#include <utility>

namespace sortie::disk {

File::File(std::filesystem::path path, OpenMode mode, Disk& disk)
    : disk_(&disk), path_(std::move(path)), descriptor_(disk.open(path_, mode)) {}

bool File::has_its_name() const {
  const std::optional<Status> named = disk_->status(path_, Links::Follow);
  return named && named->identity == descriptor_->status().identity;
}

std::string File::read(std::size_t count) {
  std::string bytes;
  std::array<char, std::size_t{64} << 10> block;
  while (bytes.size() < count) {
    const std::size_t got = descriptor_->read({block.data(), std::min(block.size(), count - bytes.size())});
    if (got == 0) break;
    bytes.append(block.data(), got);
  }
  return bytes;
}

void File::write(std::string_view bytes) {
  while (!bytes.empty()) bytes.remove_prefix(descriptor_->write(bytes));
}

void File::commit() {
  descriptor_->sync();
  commit_name(path_, *disk_);
}

void commit_name(const std::filesystem::path& path, Disk& disk) {
  disk.sync_folder(path.has_parent_path() ? path.parent_path() : ".");
}

}  // namespace sortie::disk
